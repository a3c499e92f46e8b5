import { expect, test } from 'vitest';
import { ARTICLE, exchange, link, linkedPage, meta, page, SITE_PATH, site, USAGE } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const open = site({ Domain: 'news.test', Policy: '1/1/1/1' });
const declaring = (tuple, body) => page({ head: [USAGE, meta(tuple)], body });
const reserving = (url) => exchange({ url }).replace(/(index|ephemeral): 1/g, '$1: 0');
const expectTiles = (view, state) =>
  expect.poll(() => view.attributes('data-use-state')).toEqual(new Array(4).fill(state));
const signInForm = page({ head: [], body: '<form><h1>Sign in</h1><input type="password"></form>' });
const gated = (body) => (request) => (request.headers.cookie ? body : signInForm);

async function signIn(host) {
  session.host({ '/login': { body: 'Welcome', headers: { 'set-cookie': 'reader=1' } } });
  await session.browser.page.goto(session.server.url('/login', host));
}

test('a manifest that reserves what the site permits is disputed, and with no site file it is the declaration', async () => {
  const url = session.host({ '/story': page({ head: [link()] }), [SITE_PATH]: open });
  session.host({ '/story.ax.md': reserving(url) });
  const popup = await session.browser.inspect(url);
  await expectTiles(popup, 'disputed');
  await expectText(popup).toContain('The site’s default permits all four uses, but the .ax.md does not.');
  await expect.poll(session.browser.badge).toBe('≠');
  await popup.close();

  delete session.server.files[SITE_PATH];
  const again = await session.browser.inspect(url);
  await expectTiles(again, 'reserved');
  await expectText(again).toContain('Declared only in the page’s .ax.md.');
});

test('a .ax.md that cannot be read leaves no plain yes', async () => {
  const popup = await session.browser.inspect(
    session.host({ '/story': linkedPage(), '/story.ax.md': { status: 500 } }),
  );
  await expectText(popup).toContain('Its .ax.md could not be checked');
  expect(await popup.attributes('data-use-state')).toEqual(['unknown', 'unknown', 'reserved', 'reserved']);
  await expect.poll(session.browser.badge).toBe('?');
});

test('an empty zone that a script gives an id and text is partly reserved, and has its box', async () => {
  const script = `Object.assign(document.querySelector('section'), { id: 'thread', textContent: 'First!' })`;
  const body = `${ARTICLE}<section data-ames="comments" data-ames-policy="0/0/0/0"></section><script>${script}</script>`;
  const popup = await session.browser.inspect(session.host({ '/story': declaring('1/1/1/1', body) }));
  await expectVerdict(popup, '1/1/1/1');
  await expectTiles(popup, 'partly');
  expect(await popup.text('[data-zone="comments"]')).not.toContain('gone');
  await expect.poll(async () => (await session.browser.overlay())?.boxes.map(({ zone }) => zone)).toEqual([1]);
});

test('for an empty advert slot the tiles and Decide agree', async () => {
  const url = session.host({ '/story': declaring('1/1/1/1', `${ARTICLE}<aside data-ames-policy="0/0/0/0"></aside>`) });
  const popup = await session.browser.inspect(url);
  await expectVerdict(popup, '1/1/1/1');
  await expectTiles(popup, 'partly');
  await popup.close();
  const panel = await session.browser.openPanel(url, 'decide');
  await expect.poll(() => panel.attributes('data-group')).toEqual(['allow', 'deny']);
});

test('a sign-in form under the page’s own title is no yes, and a sign-in is offered', async () => {
  await signIn('members.test');
  const files = {
    '/story': gated(declaring('0/0/0/0')),
    [SITE_PATH]: site({ Domain: 'members.test', Policy: '1/1/1/1' }),
  };
  const popup = await session.browser.inspect(session.host(files, 'members.test'));
  await expectTiles(popup, 'disputed');
  await popup.click('Use my sign-in');
  await expectVerdict(popup, '0/0/0/0');
  await expectTiles(popup, 'reserved');
});

test('a site whose every anonymous address is a sign-in page is not said to have no AMES', async () => {
  await signIn('intranet.test');
  const files = { '/story': gated(page({ head: [] })), '*': gated(site({ Domain: 'intranet.test' })) };
  const popup = await session.browser.inspect(session.host(files, 'intranet.test'));
  await expectText(popup).toContain('Could not check');
  expect(await popup.text()).not.toContain('No AMES declaration');
  await popup.click('Use my sign-in');
  await expectVerdict(popup, '1/0/0/0');
});

test('an audit counts a page whose files dispute a use, and never as permitting it', async () => {
  await session.browser.approve('news.test', 'www.news.test');
  const url = session.host({ '/story': page({ head: [link()] }), [SITE_PATH]: open });
  session.host({ '/story.ax.md': reserving(url), '/sitemap.xml': `<urlset><url><loc>${url}</loc></url></urlset>` });
  const audit = await session.browser.openTab(`audit.html?site=${new URL(url).origin}`);
  await audit.click('Find pages');
  await audit.click('Start the audit');
  await expect
    .poll(() => audit.attributes('data-answer'))
    .toEqual(expect.arrayContaining(['Permits ≠/≠/≠/≠: 1', 'Its files dispute a use: 1']));
});
