import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folderFiles } from '../../lib/cli/folder/files';
import { pageOfMarkdown } from '../../lib/engine/gather/llms';
import { getSiteWideFile } from '../../lib/engine/gather/site-wide';
import { searchSitemaps } from '../../lib/engine/gather/sitemaps';
import { LIMITS } from '../../lib/engine/parse/limits';
import { matchesPattern, parseRobots } from '../../lib/engine/parse/robots';
import { readRobotsTags } from '../../lib/engine/signals/robots-tags';
import { readTdmRep } from '../../lib/engine/signals/tdmrep';
import { toText } from '../../lib/engine/words/message';
import { getFileFrom } from '../support/inspect';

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

describe('robots.txt', () => {
  const allows = (text, path, agent = 'GPTBot') => parseRobots(text).access(SITE + path, agent).allowed;
  const fetched = (file, path = '/robots.txt') => getSiteWideFile(getFileFrom({ [path]: file }), SITE, path, 'signal');
  const RULES = 'User-agent: *\nDisallow: /private\n';

  test.each(['Crawl-delay: 5', `Sitemap: ${SITE}/s.xml`, 'Content-Signal: search=yes', ''])(
    '"%s" does not end a group',
    (line) => {
      expect(allows(`User-agent: GPTBot\n${line}\nUser-agent: CCBot\nDisallow: /`, '/a')).toBe(false);
    },
  );

  test('an empty rule ends a group, and one crawler’s groups are merged', () => {
    const text = 'User-agent: GPTBot\nDisallow:\nUser-agent: *\nDisallow: /\nUser-agent: gptbot\nDisallow: /b';
    expect([allows(text, '/a'), allows(text, '/b'), allows(text, '/robots.txt', 'CCBot')]).toEqual([true, false, true]);
  });

  test('a preference for one crawler does not spread to the next', () => {
    const { lines } = parseRobots(
      'User-agent: A\nContent-Signal: ai-train=yes\nUser-agent: *\nContent-Signal: ai-train=no',
    );
    expect(lines.map(({ agents }) => [...agents])).toEqual([['a'], ['*']]);
  });

  test('Applebot follows Googlebot only where it has no group', () => {
    const google = 'User-agent: *\nAllow: /\nUser-agent: Googlebot\nDisallow: /\n';
    expect(allows(google, '/a', 'Applebot')).toBe(false);
    expect(allows(`${google}User-agent: Applebot`, '/a', 'Applebot')).toBe(true);
    expect(allows(google, '/a', 'Applebot-Extended')).toBe(true);
    expect(allows(RULES, '/private', 'Applebot')).toBe(false);
  });

  test('the longest rule decides, however it is spelt, and Allow wins a tie', () => {
    expect(allows('User-agent: *\nAllow: /%7Ea\nDisallow: /~ab', '/~ab')).toBe(false);
    expect(allows('User-agent: *\nDisallow: /%7Ea\nAllow: /~a', '/~ab')).toBe(true);
  });

  test.each([
    ['/*?filter[', '/shop?filter[c]=red', true],
    ['/*?filter[', '/shop?filter%5bc%5d=red', true],
    ['/a|b', '/a|b', true],
    ['/~joe', '/%7Ejoe', true],
    ['/%7ejoe', '/~joe', true],
    ['/ツ', '/%E3%83%84', true],
    ["/?q='", "/?q='", true],
    ['/100%', '/100%25', true],
    ['/a%2A', '/a*', true],
    ['/a%2A', '/ab', false],
    ['/a$b', '/a%24b', true],
    ['/a%2Fb', '/a/b', false],
    ['/*?', '/a?', true],
    ['/*?', '/a#?', false],
    ['/A', '/a', false],
    ['', '/a', false],
  ])('%s against %s is %s', (pattern, path, matches) => {
    expect(matchesPattern(pattern, SITE + path)).toBe(matches);
    expect(allows(`User-agent: *\nDisallow: ${pattern}`, path)).toBe(!matches);
  });

  test('wildcards match as a regular expression does', () => {
    const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
    fc.assert(
      fc.property(textOf('a', 'b', '*'), fc.constantFrom('', '$'), textOf('a', 'b'), (body, end, path) => {
        const expected = new RegExp(`^${body.replaceAll('*', '.*')}${end}`).test(path);
        expect(matchesPattern(`/${body}${end}`, `${SITE}/${path}`)).toBe(expected);
      }),
      { numRuns: 2000 },
    );
  });

  test('100,000 wildcards are matched', () => {
    const [pattern, url] = [`/${'*a'.repeat(100_000)}`, `${SITE}/${'a'.repeat(200_000)}`];
    expect([matchesPattern(pattern, url), matchesPattern(`${pattern}b`, url)]).toEqual([true, false]);
  });

  test('rules count below a server’s warning, and a page with none is absent', async () => {
    const { state, text } = await fetched(`<br />\n<b>Warning</b>: Undefined variable<br />\n${RULES}`);
    expect([state, allows(text, '/private')]).toEqual(['found', false]);
    expect((await fetched('<!doctype html><p>Not found')).state).toBe('absent');
  });

  test('a large one in a folder is cut too', async () => {
    const saved = Buffer.from(`${RULES}#`.padEnd(LIMITS.signal + 1));
    const folder = {
      site: `${SITE}/`,
      pathOf: () => '/robots.txt',
      stat: () => ({ size: saved.length, isFile: () => true }),
      read: () => saved,
    };
    const file = await getSiteWideFile(folderFiles(folder as never), SITE, '/robots.txt', 'signal');
    expect(file).toMatchObject({ state: 'found', text: RULES.trim() });
  });

  test('it alone may redirect to another host', async () => {
    const moved = { body: RULES, from: 'https://cdn.example/file' };
    expect(await fetched(moved)).toMatchObject({ state: 'found', text: RULES });
    expect(await fetched(moved, '/.well-known/tdmrep.json')).toMatchObject({ state: 'unknown', failure: 'off-site' });
  });

  test.each(['\n', '\r'])('it alone is cut at the last whole line of 500 KiB (%#)', async (newline) => {
    const endingAtLimit = (start, rest) =>
      `${RULES}#`.padEnd(LIMITS.signal - start.length - 1) + newline + start + rest;
    const cut = endingAtLimit('Allow: /private', `/open${newline}`);
    const whole = endingAtLimit('Disallow: /last', `${newline}Disallow: /`);
    const [first, second] = [await fetched(cut), await fetched(whole)];
    expect([first.state, allows(first.text, '/private')]).toEqual(['found', false]);
    expect([allows(second.text, '/last'), allows(second.text, '/other')]).toEqual([false, true]);
    expect((await fetched(cut, '/.well-known/tdmrep.json')).failure).toBe('too-large');
  });
});

const evidence = ({ headers = {}, metas = [], tdmrep = '' }) => ({
  url: `${SITE}/story`,
  page: { headers, metas, links: [] },
  robots: parseRobots(''),
  tdmrep,
});

describe('tdmrep.json', () => {
  const read = (...rules) => readTdmRep(evidence({ tdmrep: JSON.stringify(rules) }));
  const reserved = { location: '/', 'tdm-reservation': 1 };

  test.each([
    [{ location: '/other', 'tdm-reservation': null }],
    [{ location: '/other' }],
    [{ location: 5, 'tdm-reservation': 0 }],
    [null],
    [{ ...reserved, 'tdm-policy': null }],
  ])('%j does not undo a reservation', (rule) => {
    expect(read(rule, reserved).cells.train.permits).toBe(false);
  });

  test.each([[true], [null], [[0]], [2], [undefined]])('%j is unset, and no later rule stands in', (value) => {
    const row = read({ location: '/story', 'tdm-reservation': value }, { location: '/', 'tdm-reservation': 0 });
    expect([row.cells, row.remarks.map(toText)]).toEqual([{}, [expect.stringContaining('0 or 1')]]);
  });
});

describe('robots tags', () => {
  const header = (value) => readRobotsTags(evidence({ headers: { 'x-robots-tag': value } }))[1];

  test('a header that follows one for Googlebot keeps its restriction, and the doubt is told', () => {
    const { cells, remarks } = header('googlebot: nofollow, noindex');
    expect(cells.index).toMatchObject({ permits: false, source: expect.stringContaining('perhaps') });
    expect(remarks.map(toText)).toEqual([expect.stringMatching(/every crawler, or only for .?googlebot/)]);
  });

  test.each([
    ['noindex, googlebot: nofollow, noindex', 'the response header'],
    ['max-snippet:-1 noindex', 'the response header'],
    ['unavailable_after: Friday, 25-Jun-27 15:00:00 GMT, noindex', 'the response header'],
    ['googlebot: noindex, bingbot: noindex', undefined],
    ['googlebot: nofollow, max-image-preview: none', undefined],
  ])('%s', (value, source) => expect(header(value).cells.index?.source).toBe(source));

  test.each(['bingbot', 'googlebot-news', 'baiduspider', 'yandex'])('a meta tag for %s is shown', (name) => {
    const metas = [
      { name, content: 'noindex' },
      { name: 'description', content: 'none' },
    ];
    const [{ cells, remarks }] = readRobotsTags(evidence({ metas }));
    expect([cells, remarks.map(toText)]).toEqual([{}, [expect.stringMatching(new RegExp(`only for .?${name}`, 'i'))]]);
  });
});

describe('sitemaps', () => {
  async function search(text) {
    const found = await searchSitemaps(getFileFrom({ '/sitemap.xml': text }), SITE, parseRobots(''), {
      files: 5,
      entries: 100,
    });
    const paths = found.entries.map(({ url }) => url.replace(SITE, ''));
    return { ...found, paths, gaps: found.gaps.map(toText), warnings: found.warnings.map(toText) };
  }
  const entry = (path) => `<url><loc>${SITE}${path}</loc></url>`;
  const urlset = (path) => `<urlset>${entry('/a')}${entry(path)}${entry('/z')}</urlset>`;

  test.each([
    `<rss><channel><link>${SITE}/</link><item><atom:link href="${SITE}/no"/><link><![CDATA[${SITE}/a?b&amp]]></link><pubDate>2026</pubDate></item></channel></rss>`,
    `<feed><link href="${SITE}/"/><entry><link rel="edit" href="${SITE}/no"/><link href="${SITE}/a?b&amp;amp"/><updated>2026</updated></entry></feed>`,
    `<s:urlset><s:url><image:image><image:loc>${SITE}/no</image:loc></image:image><s:loc>${SITE}/a?b&amp;amp</s:loc><s:lastmod>2026</s:lastmod></s:url></s:urlset>`,
  ])('RSS, Atom and XML give pages and nothing else (%#)', async (text) => {
    expect(await search(text)).toMatchObject({
      entries: [{ url: `${SITE}/a?b&amp`, lastmod: '2026' }],
      gaps: [],
      warnings: [],
    });
  });

  test.each([
    ['a bare &', urlset('/b?x=1&copy=2'), '/b?x=1&copy=2'],
    ['an HTML entity', urlset('/caf&eacute;'), '/café'],
    ['junk after the root', `${urlset('/b')}\nCached<br><script>a<b</script>`, '/b'],
    ['a warning before the root', `<br />\n<b>Warning</b>: oh<br />\n<?xml version="1.0"?>${urlset('/b')}`, '/b'],
  ])('%s costs a warning', async (_name, text, path) => {
    expect(await search(text)).toMatchObject({
      paths: ['/a', path, '/z'],
      gaps: [],
      warnings: [expect.stringContaining('not well-formed')],
    });
  });

  test.each([
    ['is cut off', `<urlset>${entry('/a')}<url><loc>${SITE}/lo`],
    ['has an open comment', `<urlset>${entry('/a')}<!--${entry('/b')}</urlset>`],
    ['is too deep', `<urlset>${entry('/a')}${'<a>'.repeat(200)}${'</a>'.repeat(200)}${entry('/b')}</urlset>`],
  ])('one that %s makes the search partial', async (_name, text) => {
    expect(await search(text)).toMatchObject({
      paths: ['/a'],
      gaps: [expect.stringContaining('only in part')],
      warnings: [],
    });
  });

  test('an empty one is whole', async () => {
    expect(await search('<urlset/>')).toMatchObject({ filesRead: 1, gaps: [], warnings: [] });
  });
});
