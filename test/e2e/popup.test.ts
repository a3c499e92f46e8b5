import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import {
  ARTICLE,
  exchange,
  linkedPage,
  MARKDOWN,
  marker,
  meta,
  page,
  SITE_PATH,
  site,
  USAGE,
} from '../support/fixtures';
import { held } from '../support/server';
import { BROWSER, expectText, expectVerdict, startSession } from './session';

const session = startSession();
const COMMENTS = '<section data-ames="comments" data-ames-policy="1/0/0/0"><p>A reader wrote this.</p></section>';
const siteFile = (fields) => ({ [SITE_PATH]: site({ Domain: 'news.test', ...fields }) });

test('the shipped manifest asks for no host and puts no script in any page', () => {
  const manifest = JSON.parse(
    readFileSync(`.output/${BROWSER === 'firefox' ? 'firefox' : 'chrome'}-mv3/manifest.json`, 'utf8'),
  );
  expect(manifest.permissions.filter((name) => name !== 'sidePanel')).toEqual(['activeTab', 'scripting', 'storage']);
  expect(manifest.host_permissions ?? []).toEqual([]);
  expect(manifest.content_scripts).toBeUndefined();
  expect(manifest.web_accessible_resources).toBeUndefined();
});

test('one click shows the uses, the layers and the zone that differs', async () => {
  const { browser } = session;
  const url = session.host({ '/story': linkedPage(ARTICLE + COMMENTS), ...siteFile() });
  session.host({
    '/story.ax.md': exchange({ url, body: `${MARKDOWN}\n${marker('comments | 1/0/0/0')}\nA reader wrote this.\n` }),
  });
  const popup = await browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
  expect(await popup.text('[data-use]')).toBe(
    'Search index Permitted Answers ephemeral Partly Storage store Not permitted Training train Not permitted',
  );
  expect(await popup.text()).toContain('Set by this page. Agents may not use the “comments” zone for answers.');
  expect(await popup.text('[data-layer="site"]')).toMatch(/1\/0\/0\/0 .* not used/);
  expect(await popup.attributes('data-rule')).toEqual([]);
  await expect.poll(browser.badge).toBe('1½');

  await popup.close();
  await browser.page.goto(`${url}?next`);
  await expect.poll(browser.badge).toBe('');
});

test.each([
  [
    'the site’s default',
    { '/story': page({ head: [] }), ...siteFile() },
    '1/0/0/0',
    'Set by the site’s default',
    '1/4',
  ],
  ['no AMES', { '/story': page({ head: [] }) }, 'none', 'No AMES declaration', '–'],
  [
    'an unreadable site file',
    { '/story': page({ head: [] }), [SITE_PATH]: { status: 503 } },
    'unknown',
    'the server answered 503',
    '?',
  ],
  [
    'a void tag',
    { '/story': page({ head: [USAGE, meta('0,0,0,0')] }), ...siteFile() },
    '1/0/0/0',
    'Fix: Write 0/0/0/0',
    '1/4',
  ],
])('%s has its own state', async (_, files, policy, words, badge) => {
  const popup = await session.browser.inspect(session.host(files));
  await expectText(popup).toContain(words);
  await expectVerdict(popup, policy);
  await expect.poll(session.browser.badge).toBe(badge);
});

test('custom terms are linked, never fetched, and get no ticks', async () => {
  const tag = `<meta name="ames-policy" content="custom" data-notice="${session.server.url('/terms', 'news.test')}">`;
  const popup = await session.browser.inspect(session.host({ '/story': page({ head: [USAGE, tag] }) }));
  await expectVerdict(popup, 'custom');
  expect(await popup.attributes('href')).toContain(session.server.url('/terms', 'news.test'));
  expect(await popup.attributes('data-use')).toEqual([]);
  expect(session.server.requests.map(({ path }) => path)).not.toContain('/terms');
});

test('a .ax.md that gives another answer is shown beside the HTML’s', async () => {
  const url = session.host({ '/story': linkedPage() });
  session.host({ '/story.ax.md': exchange({ url }).replace('train: 0', 'train: 1') });
  const popup = await session.browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toMatch(/1\/1\/0\/1 .* disagrees/);
  await expectVerdict(popup, '1/1/0/0');
});

test('the live answer shows at once as unconfirmed, and is confirmed once the .ax.md cannot dispute it', async () => {
  const [html, markdown] = [held(linkedPage()), held(exchange())];
  const popup = await session.browser.inspect(session.host({ '/story': html.file, '/story.ax.md': markdown.file }));
  await expectVerdict(popup, 'unconfirmed');
  expect(await popup.text()).toMatch(/Permitted\? .* not yet confirmed/);
  expect(await session.browser.badge()).toBe('');
  html.release();
  await expectText(popup, '[data-layer="page"]').toContain('applies');
  expect(await popup.text('[data-layer="exchange"]')).toContain('checking');
  await expectVerdict(popup, 'unconfirmed');
  markdown.release();
  await expectVerdict(popup, '1/1/0/0');
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
});

test('"no AMES" is not said before the site file has answered', async () => {
  const slow = held({ status: 404 });
  const popup = await session.browser.inspect(session.host({ '/story': page({ head: [] }), [SITE_PATH]: slow.file }));
  await expectText(popup, '[data-layer="page"]').toContain('none');
  expect(await popup.text('[data-verdict]')).toContain('Checking');
  slow.release();
  await expectVerdict(popup, 'none');
});

test('a tab that navigates mid-inspection never gets the first page’s result', async () => {
  const { browser, server } = session;
  const slow = held(page({ head: [USAGE, meta('1/1/1/1')] }));
  const url = session.host({ '/story': slow.file, '/other': page({ head: [] }) }, 'slow.test');
  // With access to the host, the inspection outlives its page in Firefox too.
  await browser.approve('slow.test');
  const options = await browser.openTab('options.html');
  await options.run("(globalThis.browser ?? chrome).permissions.request({ origins: ['*://slow.test/*'] })");
  await options.close();

  const popup = await browser.inspect(url);
  await expectVerdict(popup, 'unconfirmed');
  await popup.close();
  await browser.page.goto(server.url('/other', 'slow.test'));
  slow.release();
  // robots.txt is asked for only once the verdict has been offered to the tab.
  await expect.poll(() => server.requests.map(({ path }) => path)).toContain('/robots.txt');
  expect(await browser.badge()).toBe('');
});

test('the button works again after the background was stopped', async () => {
  const { browser } = session;
  const first = await browser.inspect(session.host({ '/story': page({ body: COMMENTS }) }));
  await expectVerdict(first, '1/1/0/0');
  await first.close();
  await browser.stopBackground();
  session.host({ '/story': page({ head: [USAGE, meta('0/0/0/0')], body: COMMENTS }) });
  await expectVerdict(await browser.pressButton(), '0/0/0/0');
  await expect.poll(() => browser.page.evaluate(() => document.querySelectorAll('ames-inspector').length)).toBe(1);
});

test('pages that cannot be inspected say why', async () => {
  const { browser, server } = session;
  session.host({ '/notes.txt': 'Plain text.', '/paper.pdf': '%PDF-1.4\n%%EOF' });
  for (const [url, words] of [
    ['about:blank', 'browser’s own pages'],
    [server.url('/notes.txt'), 'not an HTML page'],
    [server.url('/paper.pdf'), 'This is a PDF'],
    [pathToFileURL('entrypoints/popup/index.html').href, /file on your computer|browser’s own pages/],
  ]) {
    const popup = await browser.inspect(url);
    await expectText(popup).toMatch(words);
    await popup.close();
  }
});

test('a script in a page cannot use the background’s privileges', async () => {
  const { browser } = session;
  await expectVerdict(await browser.inspect(session.host({ '/story': page() })), '1/1/0/0');
  for (const type of ['inspectTab', 'getSources', 'requestView', 'takeRequestedView']) {
    const answer = await browser.inPageScript((name) => chrome.runtime.sendMessage({ type: name, data: {} }), type);
    expect(answer.error).toContain('own pages');
  }
});
