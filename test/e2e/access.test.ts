import { afterEach, expect, test } from 'vitest';
import { exchange, link, linkedPage, meta, page, SITE_PATH, site, USAGE } from '../support/fixtures';
import { serve } from '../support/server';
import { BROWSER, expectText, expectVerdict, startSession } from './session';

const session = startSession();
// A grant would otherwise outlast its test.
afterEach(() =>
  session.browser.inBackground(
    '(async ({ permissions }) => permissions.remove({ origins: (await permissions.getAll()).origins }))(globalThis.browser ?? chrome)',
  ),
);
const ours = (path) =>
  session.server.requests.filter((request) => request.path === path && !request.headers['upgrade-insecure-requests']);
const redirect = (location) => ({ status: 302, headers: { location } });

test('files are fetched with no cookie, no referrer and no cache-buster, past the browser’s cache', async () => {
  const headers = { 'set-cookie': 'reader=1', 'cache-control': 'max-age=600', age: '120' };
  const url = session.host(
    { '/story': { body: linkedPage(), headers }, '/story.ax.md': { body: exchange(), headers } },
    'cookies.test',
  );
  const popup = await session.browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toContain('Age: 120 s');
  for (const path of ['/story', SITE_PATH, '/story.ax.md']) {
    expect(ours(path).map((request) => [request.url, request.headers.cookie, request.headers.referer])).toEqual([
      [path, undefined, undefined],
    ]);
  }
});

test('a .ax.md on another host is read after one click', async () => {
  await session.browser.approve('cdn.test');
  const url = session.host({
    '/story': page({ head: [USAGE, meta(), link(session.server.url('/story.ax.md', 'cdn.test'))] }),
  });
  session.host({ '/story.ax.md': exchange({ url }) });
  const popup = await session.browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toMatch(/not given the extension access.* unknown/);
  await popup.click('Allow cdn.test');
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
});

test('a site file that redirects to www is unknown until that host is allowed', async () => {
  await session.browser.approve('apex.test', 'www.apex.test');
  const files = {
    '/story': page({ head: [] }),
    [`apex.test${SITE_PATH}`]: redirect(session.server.url(SITE_PATH, 'www.apex.test')),
    [`www.apex.test${SITE_PATH}`]: site({ Domain: 'apex.test' }),
  };
  const popup = await session.browser.inspect(session.host(files, 'apex.test'));
  await expectText(popup).toContain('Could not check');
  await popup.click('Allow apex.test and www.apex.test');
  await expectVerdict(popup, '1/0/0/0');
});

test('a strict CSP is no obstacle, or in Firefox one that a grant removes', async () => {
  const headers = { 'content-security-policy': "default-src 'none'" };
  const popup = await session.browser.inspect(session.host({ '/story': { body: page(), headers } }, 'strict.test'));
  if (BROWSER === 'firefox') await popup.click('Allow strict.test');
  await expectVerdict(popup, '1/1/0/0');
});

test('a login wall gives no verdict until the user lends their sign-in, which goes only to AMES files', async () => {
  const { browser, server } = session;
  const gated = (body) => (request) => (request.headers.cookie ? body : page({ head: [], title: 'Sign in' }));
  const url = session.host(
    {
      '/login': { body: 'Welcome', headers: { 'set-cookie': 'staff=1' } },
      '/story': gated(linkedPage()),
      '/story.ax.md': gated(exchange()),
      [SITE_PATH]: site({ Domain: 'stage.test', Policy: '1/1/1/1' }),
    },
    'stage.test',
  );
  await browser.page.goto(server.url('/login', 'stage.test'));
  const popup = await browser.inspect(url);
  await expectText(popup).toContain('In your browser, unconfirmed');
  await expect.poll(browser.badge).toBe('?');
  await popup.click('Use my sign-in');
  await expectVerdict(popup, '1/1/0/0');
  await expectText(popup).toContain('Fetched with your sign-in');
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
  await popup.close();

  session.host({
    '/story': gated(page({ head: [USAGE, meta(), link('/account.md')] })),
    '/account.md': '# Account',
    '/logout': 'Bye',
    [SITE_PATH]: redirect('/logout'),
  });
  await expectText(await browser.inspect(url), '[data-layer="site"]').toContain('none');
  const others = ['/account.md', '/logout'].flatMap(ours);
  expect(others.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
});

test('an address with a token is fetched again only when the user says so', async () => {
  const html = page({ head: [USAGE, meta(), link('/story.ax.md?reset_token=abc')] });
  const popup = await session.browser.inspect(`${session.host({ '/story': html })}?reset_token=abc`);
  await expectText(popup).toContain('looks like a token');
  await expectVerdict(popup, 'unconfirmed');
  expect([...ours('/story'), ...ours('/story.ax.md')]).toEqual([]);
  await popup.click('Fetch it anyway');
  await expectVerdict(popup, '1/1/0/0');
});

test('a public page cannot point the extension at a private address', async () => {
  const url = session.host({ '/story': page({ head: [USAGE, meta(), link(session.server.url('/secret.ax.md'))] }) });
  await expectText(await session.browser.inspect(url), '[data-layer="exchange"]').toContain('private or local address');
  expect(ours('/secret.ax.md')).toEqual([]);
});

test('an endless answer is cut off at the limit, and a redirect loop is unknown', async () => {
  const endless = (_, response) => {
    const pour = () => response.destroyed || response.write('#'.repeat(65_536), pour);
    pour();
  };
  const url = session.host({ '/story': linkedPage(), [SITE_PATH]: endless, '/story.ax.md': redirect('/story.ax.md') });
  const popup = await session.browser.inspect(url);
  await expectText(popup, '[data-layer="site"]').toContain('over the size limit of 512 kB');
  await expectText(popup, '[data-layer="exchange"]').toContain('unknown');
});

const granted = () =>
  session.browser.inBackground('(globalThis.browser ?? chrome).permissions.getAll().then(({ origins }) => origins)');
const toAgents = (answer) => (request, response) =>
  request.headers['upgrade-insecure-requests'] ? page() : answer(request, response);

function hostBehindRedirect(host, cdn) {
  const url = session.server.url('/story', host);
  session.host({
    '/story': linkedPage(),
    [`${host}/story.ax.md`]: redirect(session.server.url('/story.ax.md', cdn)),
    [`${cdn}/story.ax.md`]: exchange({ url }),
  });
  return url;
}

test('after the tab moves to another site, “Always allow” is for that site', async () => {
  const { browser, server } = session;
  await browser.approve('second.test');
  const panel = await browser.openPanel(session.host({ '/story': page() }, 'first.test'));
  await expectVerdict(panel, '1/1/0/0');
  await browser.page.goto(server.url('/story', 'second.test'));
  await expectText(panel).toContain('No access to this tab');
  expect(await panel.text()).not.toContain('first.test');
  const popup = await browser.pressButton();
  await expectVerdict(popup, '1/1/0/0');
  await popup.close();
  await panel.click('Always allow second.test');
  await expectText(panel).not.toContain('Always allow');
  expect((await granted()).filter((origin) => /first|second/.test(origin))).toEqual(['*://second.test/*']);
  session.host({ '/story': page({ head: [] }), [SITE_PATH]: site({ Domain: 'second.test' }) });
  await browser.page.reload();
  await expectVerdict(panel, '1/0/0/0');
});

test('a file is fetched after Allow, though the prompt has closed the popup', async () => {
  const { browser, server } = session;
  await browser.approve('late.test');
  const url = session.host({
    '/story': page({ head: [USAGE, meta(), link(server.url('/story.ax.md', 'late.test'))] }),
  });
  session.host({ '/story.ax.md': exchange({ url }) });
  // A page of ours in the background stands in for the prompt, which outlives the popup.
  const asker = await browser.openTab('options.html');
  await browser.page.bringToFront();
  const popup = await browser.inspect(url);
  await expectText(popup).toContain('Allow late.test');
  await expect.poll(browser.badge).toBe('?');
  await popup.close();
  server.requests.length = 0;
  await asker.run(`(globalThis.browser ?? chrome).permissions.request({ origins: ['*://late.test/*'] })`);
  await expect.poll(browser.badge).not.toBe('?');
  await expect.poll(() => ours('/story.ax.md')).toHaveLength(1);
});

test('a .ax.md that redirects to a CDN is read once the user names the host', async () => {
  await session.browser.approve('moved.test', 'files.test');
  const popup = await session.browser.inspect(hostBehindRedirect('moved.test', 'files.test'));
  await expectText(popup).toContain('A redirect for the .ax.md seems to leave this site');
  expect(await popup.text()).not.toMatch(/www\.moved\.test|network/);
  await popup.fill('Host that it leads to', 'two words');
  await popup.click('Allow');
  await expectText(popup).toContain('Enter a host such as');
  await popup.fill('Host that it leads to', 'https://files.test/story.ax.md');
  await popup.click('Allow');
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
});

test.each([
  [401, true],
  [403, true],
  [404, false],
  [429, false],
  [500, false],
])('where agents get a %i for the page, a sign-in is offered: %s', async (status, isOffered) => {
  const popup = await session.browser.inspect(session.host({ '/story': toAgents(() => ({ status })) }));
  await expectText(popup, '[data-layer="page"]').toContain(String(status));
  await expectText(popup).toSatisfy((text) => text.includes('Use my sign-in') === isOffered);
});

test('a dropped connection is blamed on neither access nor a sign-in', async () => {
  const drop = toAgents((request) => void request.socket.destroy());
  const popup = await session.browser.inspect(session.host({ '/story': drop }, 'drops.test'));
  await expectText(popup, '[data-layer="page"]').toContain('failed on the network');
  expect(await popup.text()).not.toMatch(/Allow |Use my sign-in/);
});

test('a refused connection is a page that did not load, also after the browser has tried again', async () => {
  const { browser } = session;
  const stopped = await serve();
  const url = stopped.url('/story', 'down.test');
  stopped.close();
  // Chromium shows its error page a moment after the navigation has failed.
  const shown = () => BROWSER === 'chromium' && browser.page.waitForEvent('load');
  await Promise.all([shown(), browser.page.goto(url).catch(() => undefined)]);
  const popup = await browser.pressButton({ url: () => url });
  await expectText(popup).toContain('This page did not load');
  if (BROWSER === 'firefox') return;
  await Promise.all([shown(), browser.page.reload().catch(() => undefined)]);
  // The retry takes the click’s access away, and with it all that the browser tells of the tab.
  await expectText(popup).toContain('There is no web page to read here');
  await popup.close();
  await expectText(await browser.pressButton({ url: () => url })).toContain('This page did not load');
});

test('a .ax.md that redirects to a CDN is read once the user allows all sites', async () => {
  await session.browser.approve('*');
  const popup = await session.browser.inspect(hostBehindRedirect('roams.test', 'anywhere.test'));
  await popup.click('Allow all sites');
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
});
