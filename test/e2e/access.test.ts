import { expect, test } from 'vitest';
import { exchange, link, linkedPage, meta, page, SITE_PATH, site, USAGE } from '../support/fixtures';
import { BROWSER, expectText, expectVerdict, startSession } from './session';

const session = startSession();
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
  const popup = await session.browser.inspect(`${session.host({ '/story': page() })}?reset_token=abc`);
  await expectText(popup).toContain('looks like a token');
  await expectVerdict(popup, 'unconfirmed');
  expect(ours('/story')).toEqual([]);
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
