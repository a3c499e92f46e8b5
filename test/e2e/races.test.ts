import { expect, test } from 'vitest';
import { page } from '../support/fixtures';
import { expectVerdict, startSession } from './session';

const session = startSession();
const NAMED = page({ body: '<article data-ames="story"><p>Owls hunt at dusk.</p></article>' });
const selectedView = (panel) => panel.evaluate(() => document.querySelector('[aria-selected="true"]').dataset.view);

test('the zones are drawn though the popup closes before storage has answered', async () => {
  const { browser } = session;
  // In Firefox each script has a `globalThis` of its own, and `self` is the background's.
  await browser.inBackground(`(() => {
    const { local } = (globalThis.browser ?? chrome).storage;
    const get = local.get.bind(local);
    const released = new Promise((release) => { self.release = release; });
    local.get = (...keys) => { self.asked = true; return released.then(() => get(...keys)); };
  })()`);
  const popup = await browser.inspect(session.host({ '/story': NAMED }));
  await expect.poll(() => browser.inBackground('self.asked')).toBe(true);
  await popup.close();
  await browser.inBackground('release()');
  await expect.poll(async () => (await browser.overlay())?.boxes.length).toBe(1);
});

test('a view chosen in the panel outranks an earlier request that arrives late, and another window’s is not taken', async () => {
  const panel = await session.browser.openPanel(session.host({ '/story': NAMED }));
  await expectVerdict(panel, '1/1/0/0');
  const earlier = Date.now() - 1;
  await panel.click('[data-view="tools"]');
  const request = (view, at, windowsAway = 0) =>
    panel.evaluate(
      async (data, away) => {
        const api = globalThis.browser ?? chrome;
        const { id: windowId } = await api.windows.getCurrent();
        const taken = new Promise((resolve) =>
          api.runtime.onMessage.addListener(({ type }) => void (type === 'viewRequested' && resolve())),
        );
        await api.runtime.sendMessage({ type: 'requestView', data: { ...data, windowId: windowId + away } });
        await taken;
        // Answered after the panel's own question, and then rendered.
        await api.runtime.sendMessage({ type: 'getSources', data: '' });
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      },
      { view, at },
      windowsAway,
    );
  await request('create', earlier);
  expect(await selectedView(panel)).toBe('tools');
  await request('create', Date.now() + 1, 1);
  expect(await selectedView(panel)).toBe('tools');
  await request('signals', Date.now() + 1);
  expect(await selectedView(panel)).toBe('signals');
});

test('a message to a tab that has left its page logs no error', async () => {
  const { browser, server } = session;
  const url = session.host({ '/story': NAMED });
  const panel = await browser.openPanel(url, 'zones');
  await panel.click('Pick on page');
  // The pick button goes away with the page, and tells the tab, where nobody listens any more, to stop.
  await browser.page.goto(server.url('/story', 'elsewhere.test'));
  await expect.poll(() => panel.text()).toContain('No access to this tab');
  expect(browser.errors).toEqual([]);
});
