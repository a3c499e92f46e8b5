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
  await expectText(panel, '[role="treeitem"]').toMatch(/^main content/);
  await panel.evaluate(() =>
    document.querySelector('[role="tree"]').dispatchEvent(new KeyboardEvent('keydown', { key: 'Home', bubbles: true })),
  );
  await expect.poll(() => panel.attributes('data-selected-zone')).toEqual(['article']);

  await panel.click('Pick on page');
  await expect.poll(async () => (await browser.overlay())?.legend).toContain('Click a zone');
  await browser.page.mouse.click(...(await centreOf('letter')));
  await expect.poll(() => panel.attributes('data-selected-zone')).toEqual(['letters']);

  const label = (await browser.overlay()).labels.find(({ text }) => text.startsWith('main content'));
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
  await panel.fill('Check this as a copy of', 'prod..test');
  await panel.click('Apply');
  await expectText(panel).toContain('Enter a host such as');
  await panel.fill('Check this as a copy of', 'https://news.example/');
  await panel.click('Apply');
  await panel.click('Findings');
  await expectText(panel).toMatch(/treated as news\.example.*No errors or warnings/);
  await panel.close();
  await expectText(await session.browser.inspect(url)).toContain('treated as news.example');
});

test('Findings gives the verdict one line, and then the findings', async () => {
  const panel = await session.browser.openPanel(deploy('letters'));
  await expect.poll(() => panel.attributes('data-rule')).toContain('zone-tuples-disagree');
  await expectText(panel, '[data-verdict] + section').toMatch(/^Findings/i);
  expect(await panel.attributes('data-use')).toEqual([]);
  await panel.click('The answer in full');
  await expect.poll(() => panel.attributes('data-layer')).toEqual(['page', 'site', 'exchange']);
});

test('views keep their input and their place, and a hidden one leaves the overlay alone', async () => {
  const { browser } = session;
  const sections = Array.from(
    { length: 300 },
    (_, at) => `<section data-ames="part-${at}"><p>Part ${at}</p></section>\n`,
  );
  const panel = await browser.openPanel(session.host({ '/story': page({ body: sections.join('') }) }), 'decide');
  const scroll = (css, top) =>
    panel.evaluate(
      (selector, to) => {
        const scroller = document.querySelector(selector);
        if (to) scroller.scrollTop = to;
        return Math.round(scroller.scrollTop);
      },
      css,
      top,
    );
  const SHOWN = '[role="tabpanel"]:not([hidden])';
  const legend = () => expect.poll(async () => (await browser.overlay())?.legend);
  for (const step of ['The six steps', 'Change the full request', 'Add an access manifest']) await panel.click(step);
  await panel.fill('Manifest JSON', '{ "half');
  await expect.poll(() => scroll(SHOWN, 60)).toBe(60);
  await panel.click('Zones');
  await panel.fill('Search zones', 'part');
  await panel.click('[role="treeitem"]');
  await expect.poll(() => scroll('[role="tree"]', 2000)).toBe(2000);
  await expectText(panel, '[role="tree"]').not.toContain('part-0');
  await panel.click('Pick on page');
  await legend().toContain('Click a zone');
  await panel.click('Create');
  await legend().toContain('Preview of your config');

  await panel.click('Decide');
  await legend().not.toMatch(/Preview|Click a zone/);
  expect(await panel.evaluate((css) => document.querySelector(`${css} textarea`).value, SHOWN)).toBe('{ "half');
  expect(await scroll(SHOWN)).toBe(60);
  await panel.click('Zones');
  await expectText(panel, '[role="tree"]').toMatch(/part-\d\d/);
  expect(await panel.text('[role="tree"]')).not.toContain('part-0');
  expect(await scroll('[role="tree"]')).toBe(2000);
  expect(await panel.evaluate(() => document.querySelector('[aria-label="Search zones"]').value)).toBe('part');
  expect(await panel.text('[aria-pressed="true"]')).not.toContain('Pick on page');
  await panel.click('Create');
  await legend().toContain('Preview of your config');
});

test('Decide asks about an unnamed zone, and a review leads to the field that settles it', async () => {
  const body =
    '<article><p>Owls hunt.</p></article><aside data-ames-policy="0/0/0/0"><nav><p id="inner">Letters</p></nav></aside>';
  const panel = await session.browser.openPanel(session.host({ '/story': page({ body }) }), 'decide');
  const expectDecision = (outcome) => expect.poll(() => panel.attributes('data-decision')).toEqual([outcome]);
  await expectDecision('deny');
  await panel.fill('For', '0 article');
  await expectDecision('allow');
  await panel.click('Change the full request');
  await panel.fill('Destination', 'User');
  await panel.fill('Retention', 'a while');
  await expectDecision('review');
  await expectText(panel).toContain('Not understood');
  await panel.click('Change the full request');
  await expect.poll(() => panel.attributes('name')).not.toContain('retentionSeconds');
  await panel.click('Change “Retention”');
  expect(await panel.evaluate(() => document.activeElement.name)).toBe('retentionSeconds');
  await panel.fill('Retention', '15 min');
  await expectText(panel, '[data-decision="deny"]').toContain('for storage, which is not permitted');

  await panel.click('Pick on page');
  await expect.poll(async () => (await session.browser.overlay())?.legend).toContain('Click a zone');
  // Clear of the zone's label.
  const [left, top] = await centreOf('inner');
  await session.browser.page.mouse.click(left + 300, top);
  await expect
    .poll(() => panel.evaluate(() => document.querySelector('[role="tabpanel"]:not([hidden]) select').value))
    .toBe('2 nav');
});

test('the popup leads to the options, with its site filled in', async () => {
  const popup = await session.browser.inspect(deploy());
  await expectVerdict(popup, '1/1/0/0');
  // The popup closes itself as it answers.
  await popup.click('Options').catch(() => undefined);
  const options = await session.browser.view('options.html');
  await expect.poll(() => options.evaluate(() => document.querySelector('form input')?.value)).toBe('news.test');
});
