import { launchChromium } from './chromium';
import { launchFirefox } from './firefox';
import { asSource } from './view';

function readOverlay() {
  const host = document.querySelector('ames-inspector');
  if (!host) return null;
  const root = host.openOrClosedShadowRoot ?? chrome.dom.openOrClosedShadowRoot(host);
  const describe = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return {
      zone: Number(element.dataset.zone),
      classes: element.className,
      text: element.textContent,
      left,
      top,
      right,
      bottom,
    };
  };
  const canvas = root.querySelector('canvas');
  const isDim = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    const { left, top, width, height } = range.getClientRects()[0] ?? element.getBoundingClientRect();
    return canvas.getContext('2d').getImageData(left + width / 2, top + height / 2, 1, 1).data[3] > 0;
  };
  return {
    boxes: [...root.querySelectorAll('.box')].map(describe),
    labels: [...root.querySelectorAll('.label[data-zone]')].map(describe),
    passages: [...root.querySelectorAll('.passage')].map(describe),
    legend: root.querySelector('.legend').textContent,
    close: describe(root.querySelector('button')),
    tip: root.querySelector('.tip:not([hidden])')?.textContent ?? null,
    styled: getComputedStyle(root.querySelector('.layer')).pointerEvents === 'none',
    dimmed: canvas.hidden ? [] : [...document.querySelectorAll('p[id], img[id]')].filter(isDim).map(({ id }) => id),
  };
}

/** A real browser with the built extension loaded. */
export async function launch(name, options = {}) {
  const browser = await (name === 'firefox' ? launchFirefox : launchChromium)(options);
  const withTab = (body) =>
    browser.inBackground(
      `(async (api) => { const [{ id: tabId }] = await api.tabs.query({ active: true }); return ${body}; })(globalThis.browser ?? chrome)`,
    );
  /** Runs in the extension's own world in the active tab. */
  const inPageScript = (fn, ...args) =>
    withTab(
      `(await api.scripting.executeScript({ target: { tabId }, func: () => ${asSource(fn, ...args)} }))[0].result`,
    );
  const opened = [];
  async function remember(opening) {
    opened.push(await opening);
    return opened.at(-1);
  }
  const view = (file) => remember(browser.view(file));
  const pressButton = (tab) => remember(browser.pressButton(tab));
  return {
    ...browser,
    view,
    pressButton,
    async closeViews() {
      for (const open of opened.splice(0)) await open.close();
    },
    withTab,
    inPageScript,
    badge: () => withTab('api.action.getBadgeText({ tabId })'),
    overlay: () => inPageScript(readOverlay),
    async openTab(path) {
      await withTab(`void (await api.tabs.create({ url: ${JSON.stringify(`/${path}`)} }))`);
      return view(path);
    },
    async inspect(url) {
      await browser.page.goto(url);
      return pressButton();
    },
    async openPanel(url, tab) {
      await browser.page.goto(url);
      const popup = await pressButton();
      // The popup closes itself as it answers.
      await popup.click('Open details').catch(() => undefined);
      const panel = await view('sidepanel.html');
      if (tab) await panel.click(`[data-view="${tab}"]`);
      return panel;
    },
  };
}
