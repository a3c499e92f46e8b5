import { expect, test } from 'vitest';
import { page, SITE_PATH, site } from '../support/fixtures';
import { BROWSER, expectText, expectVerdict, startSession } from './session';

const session = startSession();
const CACHE_FIRST = `
addEventListener('install', (event) => event.waitUntil(caches.open('all').then((cache) => cache.addAll(['/story', '${SITE_PATH}']))));
addEventListener('activate', (event) => event.waitUntil(clients.claim()));
addEventListener('fetch', (event) => event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request))));`;

/** Leaves the tab on a page whose worker holds a site file that permits everything. Only localhost may have one over http. */
async function visitWithWorker(host, siteFileNow) {
  const { browser, server } = session;
  const permissive = site({ Domain: host, Policy: '1/1/1/1' });
  await browser.page.goto(
    session.host({ '/story': page({ head: [] }), '/worker.js': CACHE_FIRST, [SITE_PATH]: permissive }, host),
  );
  await browser.page.evaluate(`new Promise((done) => {
    navigator.serviceWorker.oncontrollerchange = () => done(true);
    navigator.serviceWorker.register('/worker.js');
  })`);
  session.host({ [SITE_PATH]: siteFileNow });
  expect(await browser.page.evaluate(`fetch('${SITE_PATH}').then((answer) => answer.text())`)).toBe(permissive);
  server.requests.length = 0;
}

/** Chromium's background is past the worker already. Firefox's needs a grant. */
async function inspectServer(host) {
  const popup = await session.browser.pressButton();
  if (BROWSER !== 'firefox') return popup;
  await expectText(popup).toContain('service worker can answer with old copies');
  await expect.poll(session.browser.badge).toBe('?');
  expect(await popup.text()).not.toContain('Use my sign-in');
  await popup.click(`Allow ${host}`);
  return popup;
}

test('a site file that changed is read from the server, not from the page’s service worker', async () => {
  await visitWithWorker('localhost', site({ Domain: 'localhost', Policy: '0/0/0/0' }));
  await expectVerdict(await inspectServer('localhost'), '0/0/0/0');
  expect(session.server.requests.map(({ path }) => path)).toEqual(expect.arrayContaining(['/story', SITE_PATH]));
});

test('a service worker does not hide that the server fails', async () => {
  await visitWithWorker('127.0.0.1', { status: 500 });
  await expectText(await inspectServer('127.0.0.1'), 'main').toMatch(/Could not check for AMES.*answered 500/);
  await expect.poll(session.browser.badge).toBe('?');
});
