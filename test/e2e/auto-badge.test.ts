import { afterEach, beforeAll, expect, test } from 'vitest';
import { page, SITE_PATH, site } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const scripts = () =>
  session.browser.withTab('(await api.scripting.getRegisteredContentScripts()).flatMap(({ matches }) => matches)');
const stored = (area) => session.browser.withTab(`api.storage.${area}.get(null)`);
const origins = () => session.browser.withTab('(await api.permissions.getAll()).origins.sort()');
const expectTitle = () => expect.poll(() => session.browser.withTab('api.action.getTitle({ tabId })'));
const requestsFor = (path) => session.server.requests.filter((request) => request.path === path).length;

beforeAll(() => session.browser.approve('news.test', 'www.news.test', 'plain.test', 'www.plain.test'));

afterEach(async () => {
  await session.browser.withTab('void (await Promise.all([api.storage.local.clear(), api.storage.session.clear()]))');
  await expect.poll(scripts).toEqual([]);
});

async function turnOn(host) {
  const options = await session.browser.openTab(`options.html?host=${host}`);
  await options.click('Turn on');
  await expect.poll(scripts).toContain(`*://${host}/*`);
  await options.close();
}

test('it is off by default; on, it shows a dot from the head or the site file, and a click still confirms', async () => {
  const { browser, server } = session;
  const url = session.host({
    '/story': page(),
    '/bare': page({ head: [] }),
    [SITE_PATH]: site({ Domain: 'news.test' }),
  });
  expect(await scripts()).toEqual([]);
  await turnOn('news.test');
  for (const path of ['/story', '/bare', '/bare?again']) {
    await browser.page.goto(server.url(path, 'news.test'));
    await expect.poll(browser.badge).toBe('•');
  }
  expect(['/story', '/bare', SITE_PATH].map(requestsFor)).toEqual([1, 2, 1]);
  expect(JSON.stringify([await stored('session'), await stored('local')])).not.toMatch(/story|bare/);
  await expectVerdict(await browser.inspect(url), '1/1/0/0');
  await expect.poll(browser.badge).toBe('2/4');
});

test('it follows route changes, caches absence until it expires, and stops when access is revoked', async () => {
  const { browser } = session;
  await turnOn('news.test');
  await turnOn('plain.test');
  await browser.page.goto(session.host({ '/story': page() }, 'plain.test'));
  await expect.poll(browser.badge).toBe('•');
  const route = (path) =>
    browser.page.evaluate((to) => {
      history.pushState(null, '', to);
      document.querySelector('[name="ames-policy"]')?.remove();
    }, path);
  await route('/inbox');
  await expectTitle().toContain('no declaration was seen');
  expect(await browser.badge()).toBe('');

  const { siteFileCache } = await stored('session');
  expect(Object.values(siteFileCache)).toEqual([{ sighting: 'not-seen', expires: expect.any(Number) }]);
  const expired = Object.fromEntries(
    Object.keys(siteFileCache).map((origin) => [origin, { sighting: 'not-seen', expires: 1 }]),
  );
  await browser.withTab(`api.storage.session.set({ siteFileCache: ${JSON.stringify(expired)} })`);
  session.host({ [SITE_PATH]: site({ Domain: 'plain.test' }) });
  await route('/later');
  await expect.poll(browser.badge).toBe('•');

  await browser.withTab("api.permissions.remove({ origins: ['*://plain.test/*', '*://www.plain.test/*'] })");
  await expect.poll(scripts).toEqual(['*://news.test/*', '*://www.news.test/*']);
  await expect.poll(browser.badge).toBe('');
});

test('clearing stored data turns it off, forgets staging hosts and removes access', async () => {
  await turnOn('news.test');
  await session.browser.withTab("api.storage.local.set({ stagingHosts: { 'http://localhost:3000': 'news.example' } })");
  const options = await session.browser.openTab('options.html');
  await expectText(options).toContain('http://localhost:3000 is treated as news.example');
  await options.click('Clear stored data');
  await options.click('Yes, clear it all');
  await expect.poll(scripts).toEqual([]);
  await expect.poll(() => options.attributes('data-entry')).toEqual([]);
  expect(await stored('local')).toEqual({});
  expect(await origins()).toEqual([]);
});

const NEWS = ['*://news.test/*', '*://www.news.test/*'];

test('a site’s badge shows on its www twin, and removing the site removes the access to both', async () => {
  const { browser } = session;
  await turnOn('news.test');
  await browser.page.goto(session.host({ '/story': page() }, 'www.news.test'));
  await expect.poll(browser.badge).toBe('•');
  const options = await browser.openTab('options.html');
  await expectText(options, '[aria-label="site access"]').toContain('news.test www.news.test');
  await options.click('Remove www.news.test from site access');
  await expectText(options).toContain('Paused on www.news.test');
  await expect.poll(scripts).toEqual(['*://news.test/*']);
  await options.click('Allow news.test');
  await expect.poll(scripts).toEqual(NEWS);
  await options.click('Remove news.test from the automatic badge');
  await expect.poll(origins).toEqual([]);
});

test('turning “On every site” off keeps the one-site list, and every host that was allowed by itself', async () => {
  const { browser } = session;
  await turnOn('news.test');
  await turnOn('plain.test');
  // As if it had been allowed for a file, and not for the badge.
  await browser.withTab("api.storage.local.set({ autoBadgeHosts: ['news.test'] })");
  const before = await origins();
  expect(before).toContain('*://plain.test/*');
  await browser.approve('*');
  const options = await browser.openTab('options.html');
  await options.click('On every site');
  await expect.poll(scripts).toContain('*://*/*');
  await expectText(options, '[aria-label="site access"]').toContain('All sites');
  await options.click('On every site');
  await expect.poll(origins).toEqual(before);
  await expect.poll(scripts).toEqual(NEWS);
  expect((await stored('local')).autoBadgeHosts).toEqual(['news.test']);
  await expectText(options).not.toMatch(/Paused|All sites/);
});
