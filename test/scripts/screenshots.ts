import { setTimeout as sleep } from 'node:timers/promises';
import { serveDemo } from '../demo/serve';
import { launch } from '../support/browser';

const [WIDTH, HEIGHT] = [1280, 800];
const demo = await serveDemo(4870);
const browser = await launch('chromium');

async function capture(page, size) {
  await sleep(700);
  if (size) await page.setViewportSize(size);
  await sleep(400);
  return `data:image/png;base64,${(await page.screenshot()).toString('base64')}`;
}

/** A browser's own frame cannot be captured headless, so the captures are set side by side. */
async function compose(name, images, style = '') {
  const canvas = await browser.newPage();
  await canvas.setViewportSize({ width: WIDTH, height: HEIGHT });
  await canvas.setContent(
    `<body style="margin: 0; display: flex; align-items: start; background: #faf7f0"><style>img + img { box-shadow: -1px 0 #ccd; ${style} }</style>${images.map((src) => `<img src="${src}">`).join('')}`,
  );
  await canvas.screenshot({ path: `docs/images/${name}.png` });
  await canvas.close();
  await browser.page.bringToFront();
}

const popup = await browser.inspect(demo.url('/hedge'));
const popupImage = await capture(popup.page);
await popup.close();
await compose(
  'popup',
  [await capture(browser.page, { width: 840, height: HEIGHT }), popupImage],
  'margin: 12px 0 0 4px; border-radius: 10px; box-shadow: 0 4px 24px #0004',
);

const PANEL = { width: 380, height: HEIGHT };
let panel = await browser.openPanel(demo.url('/mistakes/stale'));
const findings = await capture(panel.page, PANEL);
await panel.click('zone article');
await compose('panel', [
  await capture(browser.page, { width: WIDTH - 2 * PANEL.width, height: HEIGHT }),
  findings,
  await capture(panel.page),
]);
await panel.close();

panel = await browser.openPanel(demo.plain.url('/', 'hedgerow.test'), 'create');
await panel.click('Search (index)');
await panel.click('Answers (ephemeral)');
const choices = await capture(panel.page, PANEL);
await panel.evaluate(() => document.querySelector('[data-output]').closest('section').scrollIntoView());
await compose('create', [await capture(browser.page), choices, await capture(panel.page)]);
await panel.close();

await browser.approve('127.0.0.1');
const audit = await browser.openTab(`audit.html?site=${demo.url('')}`);
await audit.click('Find pages');
await audit.click('Start the audit');
await compose('audit', [await capture(audit.page, { width: WIDTH, height: HEIGHT })]);

await browser.close();
demo.close();
