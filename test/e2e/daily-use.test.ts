import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { exchange, linkedPage, marker } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const BODY = `<article><aside data-ames="letters" data-ames-policy="1/0/0/0"><p id="letter">A reader wrote this.</p></aside>
<div style="height: 2500px"></div><p id="late">Owls hunt at dusk.</p></article>`;
const MARKDOWN = [
  marker('article'),
  marker('letters | 1/0/0/0'),
  'A reader wrote this.',
  marker('div'),
  'Owls hunt at dusk.',
];
/** Longer than the panel waits before it reads a page again. */
const QUIET_MS = 1200;

function deploy() {
  const url = session.host({ '/story': linkedPage(BODY) });
  session.host({ '/story.ax.md': exchange({ url, body: `${MARKDOWN.join('\n\n')}\n` }) });
  return url;
}

async function openZones() {
  const panel = await session.browser.openPanel(deploy(), 'zones');
  await expectText(panel, '[role="treeitem"]').toMatch(/^main content/);
  await panel.click('letters');
  await expectText(panel, '[data-selected-zone]').toContain('A reader wrote this');
  return panel;
}

const inPage = (fn) => session.browser.page.evaluate(fn);
const readings = () => session.server.requests.filter(({ path }) => path === '/story.ax.md').length;

test('picking stays at the spot, and shows all of the zone’s Markdown under its markers', async () => {
  const { browser } = session;
  const panel = await openZones();
  await panel.click('Pick on page');
  await expect.poll(async () => (await browser.overlay())?.legend).toContain('Click a zone');
  const [scrolled, x, y] = await inPage(() => {
    late.scrollIntoView();
    const { left, top } = late.getBoundingClientRect();
    return [scrollY, left + 500, top + 5];
  });
  await browser.page.mouse.click(x, y);
  await expect.poll(() => panel.attributes('data-lands-under')).toEqual(['letters', 'div']);
  expect(await panel.text('[data-lands-under="div"]')).toMatch(/Its own text, under div 1\/1\/0\/0.*Owls hunt at dusk/);
  await sleep(300);
  expect(await inPage(() => scrollY)).toBe(scrolled);
});

test.each(['awake', 'asleep'])('closing the panel removes the lens, with the background %s', async (background) => {
  const { browser } = session;
  const panel = await openZones();
  const dimmed = async () => (await browser.overlay()).dimmed;
  await panel.fill('Lens', 'train');
  await expect.poll(dimmed).toContain('letter');
  if (background === 'asleep') await browser.stopBackground();
  await panel.close();
  await expect.poll(dimmed).toEqual([]);
  expect((await browser.overlay()).legend).not.toContain('Training');
});

test('a jump, or a position kept in the history, changes nothing', async () => {
  const { browser } = session;
  const panel = await openZones();
  await sleep(QUIET_MS);
  const before = { readings: readings(), badge: await browser.badge() };
  for (const move of [
    () => history.replaceState({ y: 300 }, ''),
    () => location.assign('#names-nothing'),
    () => {
      letter.append(' A clock ticks.');
      location.assign('#late');
    },
    () => history.replaceState(null, '', '#y=300'),
  ]) {
    await inPage(move);
    await sleep(QUIET_MS);
    expect({ readings: readings(), badge: await browser.badge() }).toEqual(before);
    expect(await panel.attributes('data-selected-zone')).toEqual(['letters']);
    expect(await browser.overlay()).not.toBeNull();
  }
});

test.each([
  ['a query', () => history.replaceState(null, '', '?page=2')],
  ['a route in the fragment', () => history.replaceState(null, '', '#/inbox')],
  [
    'a plain fragment that brings other text',
    () => {
      location.hash = 'inbox';
      setTimeout(() => letter.replaceChildren('Your inbox.'), 300);
    },
  ],
  [
    'a jump that brings another policy',
    () => {
      location.hash = 'late';
      letter.parentElement.dataset.amesPolicy = '0/0/0/0';
    },
  ],
])('%s has the page read again', async (_, move) => {
  const panel = await openZones();
  const before = readings();
  await inPage(move);
  await expect.poll(readings).toBeGreaterThan(before);
  await expect.poll(() => panel.attributes('data-selected-zone')).toEqual([]);
});

test('hidden zones stay hidden under the pointer, and the button says what it will do', async () => {
  const { browser } = session;
  const popup = await browser.inspect(deploy());
  await expectVerdict(popup, '1/1/0/0');
  await popup.click('Hide zones');
  await expectText(popup, 'footer').toContain('Show zones on the page');
  await popup.hover('[data-zone="letters"]');
  await sleep(500);
  expect(await browser.overlay()).toBeNull();
  expect(await popup.text('footer')).toContain('Show zones on the page');
  await popup.click('Show zones on the page');
  await expectText(popup, 'footer').toContain('Hide zones');
  expect(await browser.overlay()).not.toBeNull();
});

test('both shortcuts can be set, and no key is taken unasked', async () => {
  const commands = await session.browser.withTab('api.commands.getAll()');
  expect(commands.map(({ shortcut }) => shortcut || null)).toEqual([null, null]);
  await expectText(await session.browser.openTab('options.html')).toContain('Open the browser’s shortcut settings');
});

test('a double click does not clear what is stored', async () => {
  const { browser } = session;
  await browser.withTab('api.storage.local.set({ kept: 1 })');
  const options = await browser.openTab('options.html');
  await options.click('Clear stored data');
  await expectText(options).toContain('Yes, clear it all');
  await options.evaluate(() => {
    const { left, top } = document.querySelector('button[aria-expanded="true"]').getBoundingClientRect();
    document
      .elementFromPoint(left + 20, top + 10)
      .closest('button')
      .click();
  });
  await sleep(300);
  expect(await browser.withTab('api.storage.local.get("kept")')).toEqual({ kept: 1 });
});

test('an empty tab is not told to reload', async () => {
  const popup = await session.browser.inspect('about:blank');
  await expectText(popup).toMatch(/browser/i);
  expect(await popup.text()).not.toMatch(/reload/i);
});
