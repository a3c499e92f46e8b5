import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { planAudit } from '../../lib/engine/audit/plan';
import { PoliteFetcher } from '../../lib/engine/audit/polite';
import { runAudit } from '../../lib/engine/audit/run';
import { failedDownload } from '../../lib/engine/gather/download';
import { LIMITS } from '../../lib/engine/parse/limits';
import { toText } from '../../lib/engine/words/message';
import { exchange, linkedPage, ORIGIN, PAGE, page, SITE_PATH, site } from '../support/fixtures';
import { getFileFrom } from '../support/inspect';

afterEach(() => vi.useRealTimers());

const OPTIONS = { origin: ORIGIN, source: 'sitemap', list: '', ownSite: false, withCookies: false, staging: null };
const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${new URL(path, ORIGIN)}</loc></url>`).join('')}</urlset>`;
const index = (...paths) =>
  `\n<?xml version="1.0"?><sitemapindex>${paths.map((path) => `<sitemap><loc>${ORIGIN}${path}</loc></sitemap>`).join('')}</sitemapindex>`;
const plan = (files, options = {}) => planAudit({ ...OPTIONS, ...options }, getFileFrom(files), () => undefined);
const pathsOf = ({ urls }) => urls.map((url) => new URL(url).pathname);

async function audit(files, options = {}) {
  const getFile = getFileFrom(files);
  const rows = [];
  await runAudit({
    options: { ...OPTIONS, ...options },
    plan: await plan(files, options),
    done: [],
    getFile,
    onResult: ({ row }) => void rows.push(row),
    onWait: () => undefined,
  });
  return { rows: rows.sort((a, b) => a.index - b.index), requested: getFile.requested };
}

test('pages come from robots.txt’s sitemaps, through indexes, gzip and loops', async () => {
  const found = await plan({
    '/robots.txt': `User-agent: *\nDisallow: /private\nSitemap: ${ORIGIN}/index.xml`,
    '/index.xml': index('/index.xml', '/a.xml.gz', '/b.txt'),
    '/a.xml.gz': gzipSync(urlset('/one', '/one#top', '/one.ax.md', '/private', '/file.pdf', 'https://other.example/')),
    '/b.txt': `\uFEFF${ORIGIN}/two\r\n`,
  });
  expect([pathsOf(found), found.skipped, found.gaps]).toEqual([
    ['/one', '/two'],
    { disallowed: 1, 'not-a-page': 1, 'off-site': 1 },
    [],
  ]);
});

test('a pasted list is read as people type it', async () => {
  const list = `\uFEFF/one\r\n\r\n  news.example/two \n"${ORIGIN}/three",\nAddress`;
  expect(await plan({}, { source: 'list', list })).toMatchObject({
    urls: ['one', 'two', 'three'].map((path) => `${ORIGIN}/${path}`),
    skipped: { 'not-a-page': 1 },
  });
});

test.each([
  ['a gzip bomb', () => gzipSync(Buffer.alloc(LIMITS.sitemap * 4, ' ')), 'size limit'],
  ['broken XML', () => '<urlset>\n<url><loc>a&b', 'not well-formed XML at line 2'],
  ['20,000 levels of XML', () => '<urlset>'.repeat(20_000), 'not well-formed'],
])('%s is named, and makes the search partial', async (_, sitemap, words) => {
  const found = await plan({ '/sitemap.xml': sitemap() });
  expect({ ...found, gaps: found.gaps.map(toText) }).toMatchObject({
    urls: [],
    sitemapsWhole: false,
    gaps: [expect.stringContaining(words)],
  });
});

test('an unreachable robots.txt stops the audit, unless the site is the user’s', async () => {
  const files = { '/robots.txt': { status: 500 }, '/sitemap.xml': urlset('/one') };
  expect([pathsOf(await plan(files)), pathsOf(await plan(files, { ownSite: true }))]).toEqual([[], ['/one']]);
});

test('a .ax.md in llms.txt leads to its page, and is fetched once', async () => {
  const { rows, requested } = await audit(
    { '/llms.txt': '- [Owls](/story.ax.md)', page: linkedPage(), exchange: exchange() },
    { source: 'llms' },
  );
  expect(rows).toMatchObject([{ url: PAGE, translation: 'valid', listing: 'unlisted' }]);
  expect(requested).toEqual([`${PAGE}.ax.md`, PAGE, ORIGIN + SITE_PATH]);
});

test('a page that leaves the site, or fails, is one unknown row', async () => {
  const { rows } = await audit({
    '/sitemap.xml': urlset('/away', '/broken', '/story'),
    '/away': { body: page(), from: 'https://other.example/' },
    '/broken': new Error('reset'),
    page: page(),
    site: site(),
  });
  expect(rows.map(({ policy, wider }) => [policy, wider])).toEqual([
    ['unknown', []],
    ['unknown', []],
    ['1/1/0/0', ['ephemeral']],
  ]);
});

test('four requests run at a time, and Retry-After holds all of them back', async () => {
  vi.useFakeTimers();
  const started = [];
  const { getFile } = new PoliteFetcher(
    async (url, kind) => {
      const isFirst = started.push(Date.now()) === 1;
      await new Promise((resolve) => setTimeout(resolve, 100));
      return { ...failedDownload(url, kind, 'status'), status: isFirst ? 429 : 404, headers: { 'retry-after': '7' } };
    },
    ORIGIN,
    () => undefined,
  );
  const all = Promise.all(Array.from({ length: 6 }, (_, n) => getFile(`${ORIGIN}/${n}`, 'page')));
  await vi.runAllTimersAsync();
  expect((await all).map(({ status }) => status)).toEqual(new Array(6).fill(404));
  expect(started.map((time) => time - started[0])).toEqual([0, 0, 0, 0, 7100, 7100, 7100]);
});

test('a page is not fully checked while the site’s default is unknown', async () => {
  const { rows } = await audit({ '/sitemap.xml': urlset('/story'), page: page(), site: { status: 500 } });
  expect(rows).toMatchObject([{ policy: '1/1/0/0', problem: expect.stringContaining('500') }]);
});
