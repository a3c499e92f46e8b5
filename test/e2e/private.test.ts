import { afterEach, beforeEach, expect, test } from 'vitest';
import { page, SITE_PATH, site } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession({ allowPrivate: true });
let privateWindow = null;

beforeEach(() => inExtension('Promise.all([api.storage.local.clear(), api.storage.session.clear()])'));
afterEach(async () => {
  await session.browser.closeViews();
  await privateWindow?.close();
  privateWindow = null;
});

const inExtension = (body) => session.browser.inBackground(`(async (api) => ${body})(globalThis.browser ?? chrome)`);
const everythingStored = () =>
  inExtension('[await api.storage.local.get(), await api.storage.session.get(), await indexedDB.databases()]');

async function inspectPrivately(url, firstUrl = url) {
  privateWindow ??= await session.browser.openPrivateWindow(firstUrl);
  if (url !== firstUrl) await privateWindow.tab.goto(url);
  return session.browser.pressButton(privateWindow.tab);
}

async function createPrivately(url) {
  await (await inspectPrivately(url)).click('Add AMES').catch(() => undefined);
  return session.browser.view('sidepanel.html');
}

test.each([
  ['without', 'members.test'],
  ['with', 'granted.test'],
])('a private tab’s sign-in is its own, %s access to the host', async (access, host) => {
  const { browser, server } = session;
  const url = session.host(
    {
      '/login': (request) => ({ headers: { 'set-cookie': `who=${request.url.split('?')[1]}` }, body: 'Welcome' }),
      '/story': (request) => (request.headers.cookie ? page() : { status: 403, body: 'Sign in' }),
    },
    host,
  );
  if (access === 'with') {
    await browser.approve(host, `www.${host}`);
    const options = await browser.openTab(`options.html?host=${host}`);
    await options.click('Turn on');
    await expectText(options, '[aria-label="the automatic badge"]').toContain(host);
    // The access stays, without the badge.
    await inExtension('api.storage.local.clear()');
    await options.close();
  }
  await browser.page.goto(server.url('/login?normal', host));
  const normal = await browser.inspect(`${url}?normal`);
  await normal.click('Use my sign-in');
  await expectVerdict(normal, '1/1/0/0');
  await normal.close();
  const before = await everythingStored();

  const popup = await inspectPrivately(url, server.url('/login?private', host));
  await expectVerdict(popup, 'unconfirmed');
  server.requests.length = 0;
  await popup.click('Use my sign-in');
  await expectVerdict(popup, '1/1/0/0');
  const cookies = server.requests.flatMap(({ headers }) => headers.cookie ?? []);
  expect(new Set(cookies)).toEqual(new Set(['who=private']));
  expect(await everythingStored()).toEqual(before);
});

test('what is done in a private panel works, is never stored, and is gone when it closes', async () => {
  const before = await everythingStored();
  const url = session.host({ '/story': page({ head: [] }) }, 'secret.test');
  let panel = await createPrivately(url);
  await panel.fill('Publisher’s name', 'Secret Press');
  await expectText(panel, '[data-ready="true"]').toContain('Secret Press');
  await panel.click('[data-view="tools"]');
  await panel.fill('Check this as a copy of', 'live.example');
  await panel.click('Apply');
  await expectText(panel).toContain('treated as live.example');
  expect(await panel.text('button:disabled')).toBe('Audit this site Automatic badge and options');
  await panel.click('[data-view="create"]');
  await expectText(panel, '[data-ready="true"]').toContain('Secret Press');
  expect(await everythingStored()).toEqual(before);

  await panel.close();
  panel = await createPrivately(url);
  await expectText(panel, '[data-ready="true"]').toContain('"publisher": "secret.test"');
  expect(await panel.text()).not.toContain('live.example');
});

test('consent to fetch a token address, and hiding the zones, are not stored', async () => {
  const before = await everythingStored();
  const body = '<article id="story" data-ames="story" data-ames-policy="0/0/0/0"><p>Owls.</p></article>';
  const popup = await inspectPrivately(`${session.host({ '/story': page({ body }) })}?reset_token=abc`);
  await popup.click('Fetch it anyway');
  await expectVerdict(popup, '1/1/0/0');
  await popup.click('Hide zones');
  await expectText(popup).toContain('Show zones on the page');
  expect(await everythingStored()).toEqual(before);
});

test('a normal window’s rules and staging host do not reach a private one', async () => {
  const url = session.host({ '/story': page({ head: [] }), [SITE_PATH]: site({ Domain: 'stage.test' }) }, 'stage.test');
  const normal = await session.browser.openPanel(`${url}#normal`, 'tools');
  await normal.fill('Check this as a copy of', 'live.example');
  await normal.click('Apply');
  await expectText(normal).toContain('treated as live.example');
  await normal.click('[data-view="create"]');
  await normal.fill('Publisher’s name', 'Normal Press');
  await expect.poll(async () => JSON.stringify(await everythingStored())).toContain('Normal Press');
  await normal.close();

  const popup = await inspectPrivately(url);
  await expectVerdict(popup, '1/0/0/0');
  await popup.click('Open details').catch(() => undefined);
  const panel = await session.browser.view('sidepanel.html');
  await panel.click('[data-view="create"]');
  await expectText(panel, '[data-ready="true"]').toContain('News');
  expect(await panel.text()).not.toMatch(/Normal Press|live\.example/);
});

test.each(['audit.html', 'options.html'])('%s refuses to run in a private window', async (file) => {
  const popup = await inspectPrivately(session.host({ '/story': page() }));
  await popup.run(`void (globalThis.browser ?? chrome).tabs.create({ url: '/${file}' })`);
  const opened = await session.browser.view(file);
  await expectText(opened).toContain('Open this page in a normal window');
});
