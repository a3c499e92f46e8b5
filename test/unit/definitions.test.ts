import { expect, test } from 'vitest';
import { tokenizeMarkdown } from '../../lib/engine/parse/markdown-events';

const linksIn = (text) =>
  [...tokenizeMarkdown(text, { enter: new Set(['link']), exit: new Set() })].flatMap(({ events }) => events).length;

test.each([
  ['```\nfor x in grid[a b]:\n```', 0],
  ['    [a b]: /url', 0],
  ['`[a b]: /url`', 0],
  ['As [c][a b]: it says', 0],
  ['[A  B]: /url', 1],
  ['> [a\n> b]: /url', 1],
  ['```\n[a b]:\n```\n\n[a b]: /url', 1],
])('only a real definition makes a reference a link: %j', (later, links) => {
  expect(linksIn(`Read grid[row][a b] first.\n\n${later}\n`)).toBe(links);
});
