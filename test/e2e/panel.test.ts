import { expect, test } from 'vitest';
import {
  ARTICLE,
  exchange,
  link,
  linkedPage,
  MARKDOWN,
  marker,
  meta,
  PAGE,
  page,
  SITE_PATH,
  site,
  USAGE,
} from '../support/fixtures';
import { BROWSER, expectText, expectVerdict, startSession } from './session';

const session = startSession();
const BODY =
  '<article><p id="open">Owls hunt at dusk.</p></article><aside data-ames="letters" data-ames-policy="1/0/0/0"><p id="letter">A reader wrote this.</p></aside>';
const translation = (url, zone) => exchange({ url, body: `${MARKDOWN}\n${marker(zone)}\nA reader wrote this.\n` });

function deploy(zone = 'letters | 1/0/0/0', host = undefined) {
  const url = session.host({ '/story': linkedPage(BODY) }, host);
  session.host({ '/story.ax.md': translation(url, zone) });
  return url;
}

async function centreOf(id) {
  return session.browser.page.evaluate((name) => {
    const { left, top, height } = document.getElementById(name).getBoundingClientRect();
    return [left + 20, top + height / 2];
  }, id);
}

test('a finding leads to its line and its zone, and clears when the file is fixed and the page reloaded', async () => {
  const { browser } = session;
  const url = deploy('letters', 'fix.test');
  const panel = await browser.openPanel(url);
  await expectText(panel, '[data-rule="zone-tuples-disagree"] mark').toBe(marker('letters'));
  await panel.click('.ax.md 18:1');
  await expect.poll(() => panel.attributes('data-focused-line')).toEqual(['18']);
  expect(await panel.text('[data-focused-line] mark')).toBe(marker('letters'));

  await panel.click('Findings');
  await panel.click('zone letters');
  await expectText(panel, '[data-selected-zone]').toMatch(
    /the zone’s own policy.* gives 1\/1\/0\/0 instead.*<aside data-ames="letters".*A reader wrote this/,
  );
  await expect
    .poll(async () => (await browser.overlay())?.boxes.find(({ zone }) => zone === 1)?.classes)
    .toContain('active');
  await panel.click('Markers');
  await expect.poll(() => panel.attributes('data-difference')).toEqual(['other policy']);

  await panel.click('Findings');
  session.host({ '/story.ax.md': translation(url, 'letters | 1/0/0/0') });
  await browser.page.reload();
  // Firefox takes the click's access back on a reload.
  if (BROWSER === 'firefox') {
    await expectText(panel).toContain('No access to this tab');
    const popup = await browser.pressButton();
    await expectText(panel).toContain('Always allow');
    await popup.close();
    await panel.click('Always allow fix.test');
  }
  await expectText(panel).toContain('No errors or warnings');
  session.host({ '/story.ax.md': { status: 404 } });
  await browser.page.reload();
  await expect.poll(() => panel.attributes('data-rule')).toContain('exchange-absent');
});

test('it follows the tab, and where it has no access it clears the report and says how to give it', async () => {
  const { browser, server } = session;
  const panel = await browser.openPanel(deploy());
  await expectVerdict(panel, '1/1/0/0');
  const other = await browser.newPage();
  await other.goto(server.url('/story', 'elsewhere.test'));
  await other.bringToFront();
  await expectText(panel).toContain('Click the AMES Inspector button');
  expect(await panel.attributes('data-verdict')).toEqual([]);
  await other.close();
  await browser.page.bringToFront();
  await expectVerdict(panel, '1/1/0/0');
});

test('the zone tree is searched, walked by keyboard, and linked both ways to the page', async () => {
  const { browser } = session;
  const panel = await browser.openPanel(deploy(), 'zones');
  await panel.fill('Search zones', 'reader');
  await expectText(panel, '[role="treeitem"]').toMatch(/^letters/);
  await panel.fill('Search zones', '');
  // The article gets its row once the .ax.md has named it as content.
  await expectText(panel, '[role="treeitem"]').toMatch(/^article/);
  await panel.evaluate(() =>
    document.querySelector('[role="tree"]').dispatchEvent(new KeyboardEvent('keydown', { key: 'Home', bubbles: true })),
  );
  await expect.poll(() => panel.attributes('data-selected-zone')).toEqual(['article']);

  await panel.click('Pick on page');
  await expect.poll(async () => (await browser.overlay())?.legend).toContain('Click a zone');
  await browser.page.mouse.click(...(await centreOf('letter')));
  await expect.poll(() => panel.attributes('data-selected-zone')).toEqual(['letters']);

  const label = (await browser.overlay()).labels.find(({ text }) => text.startsWith('article'));
  await browser.page.mouse.move(label.left + 4, label.top + 4);
  await expect.poll(() => panel.attributes('data-pointed')).toEqual(['article']);
});

test('the lens dims what a use may not take', async () => {
  const panel = await session.browser.openPanel(deploy(), 'zones');
  for (const [use, dimmed] of [
    ['ephemeral', ['letter']],
    ['train', ['open', 'letter']],
    ['index', []],
  ]) {
    await panel.fill('Lens', use);
    await expect.poll(async () => (await session.browser.overlay())?.dimmed).toEqual(dimmed);
  }
});

test('the .ax.md is shown as a manifest and by zone, and loads no image until asked', async () => {
  const { server } = session;
  // Firefox would ask any other host for an image over https.
  const url = session.host({ '/story': linkedPage() }, '127.0.0.1');
  session.host({
    '/story.ax.md': exchange({ url, body: `${MARKDOWN}\n![A barn owl](${server.url('/owl.png')})\n` }),
  });
  const panel = await session.browser.openPanel(url, 'files');
  const imageRequests = () => server.requests.filter(({ path }) => path === '/owl.png').length;
  await panel.click('.ax.md');
  await panel.click('Manifest');
  await expectText(panel).toContain('publisher News');
  await panel.click('Rendered');
  await expectText(panel).toContain('article 1/1/0/0 Owls hunt at dusk. A barn owl');
  expect(imageRequests()).toBe(0);
  await panel.click('Load images');
  await expect.poll(imageRequests).toBe(1);
});

test('discovery is searched on request, and exports leave query values out', async () => {
  const url = deploy();
  session.host({ '/sitemap.xml': `<urlset><url><loc>${url}.ax.md</loc></url></urlset>` });
  const panel = await session.browser.openPanel(`${url}?reader=ann`);
  await expectText(panel).toContain('No errors');
  expect(session.server.requests.map(({ path }) => path)).not.toContain('/sitemap.xml');
  await panel.click('Search the sitemaps');
  await expectText(panel).toContain('Sitemap: lists the .ax.md. llms.txt: there is none.');
  await panel.click('Tools');
  expect(JSON.parse((await panel.download('JSON')).text)).toMatchObject({
    formatVersion: 1,
    url: `${url}?reader=…`,
    policy: '1/1/0/0',
  });
  expect((await panel.download('Markdown')).text).toContain('Rule `sitemap-lastmod`');
});

test('a staging origin is treated as its production host, visibly and lastingly', async () => {
  const files = {
    '/story': page({ head: [USAGE, meta(), link(`${PAGE}.ax.md`)], body: ARTICLE }),
    '/story.ax.md': exchange(),
    [SITE_PATH]: site(),
  };
  const url = session.host(files, 'staging.test');
  const panel = await session.browser.openPanel(url);
  await expect.poll(() => panel.attributes('data-rule')).toContain('site-domain-mismatch');
  await panel.click('Tools');
  await panel.fill('Check this as a copy of', 'https://news.example/');
  await panel.click('Apply');
  await panel.click('Findings');
  await expectText(panel).toMatch(/treated as news\.example.*No errors or warnings/);
  await panel.close();
  await expectText(await session.browser.inspect(url)).toContain('treated as news.example');
});
