import { describe, expect, test } from 'vitest';
import { pageOfMarkdown } from '../../lib/engine/gather/llms';

const SITE = 'https://example.com';

describe('llms.txt', () => {
  test.each([
    ['/docs/page.html.md', '/docs/page.html'],
    ['/docs/index.html.md', '/docs/'],
    ['/index.md', '/'],
    ['/docs/page.md?v=2#top', '/docs/page?v=2'],
    ['/reindex.MD', '/reindex'],
    ['/page.ax.md', null],
    ['/page.AX.md', null],
    ['/.md', null],
    ['/page?file=a.md', null],
  ])('%s is a copy of %s', (path, page) => {
    expect(pageOfMarkdown(SITE + path)).toBe(page && SITE + page);
  });

  test.each(['page.md', 'file:///page.md'])('%s is no page', (url) => expect(pageOfMarkdown(url)).toBeNull());
});
