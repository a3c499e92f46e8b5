import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveDemo } from '../demo/serve';
import { launch } from '../support/browser';
import { publishRealSite } from '../support/real-sites';
import { serve } from '../support/server';

const [WIDTH, HEIGHT] = [1280, 800];
const demo = await serveDemo(4870);
const browser = await launch('chromium');

async function capture(page, size) {
  await sleep(700);
  if (size) await page.setViewportSize(size);
  await sleep(400);
  return `data:image/png;base64,${(await page.screenshot()).toString('base64')}`;
}

async function draw(name, size, html) {
  const canvas = await browser.newPage();
  await canvas.setViewportSize(size);
  await canvas.setContent(html);
  await canvas.screenshot({ path: `docs/images/${name}.png` });
  await canvas.close();
  await browser.page.bringToFront();
}

/** A browser's own frame cannot be captured headless, so the captures are set side by side. */
function compose(name, images, style = '') {
  return draw(
    name,
    { width: WIDTH, height: HEIGHT },
    `<body style="margin: 0; display: flex; align-items: start; background: #faf7f0"><style>img + img { box-shadow: -1px 0 #ccd; ${style} }</style>${images.map((src) => `<img src="${src}">`).join('')}`,
  );
}

async function composePopup(name, url, centred = 'body') {
  const popup = await browser.inspect(url);
  const popupImage = await capture(popup.page);
  await popup.close();
  await browser.page.setViewportSize({ width: 840, height: HEIGHT });
  await browser.page.evaluate(
    (css) => scrollBy(0, document.querySelector(css).getBoundingClientRect().top - 440),
    centred,
  );
  await compose(
    name,
    [await capture(browser.page), popupImage],
    'margin: 12px 0 0 4px; border-radius: 10px; box-shadow: 0 4px 24px #0004',
  );
}

const TILE = `<style>
  body {
    margin: 0; height: 100vh; display: flex; flex-direction: column; align-items: center; justify-content: center;
    background: radial-gradient(circle at 50% 25%, #1b4699, #0b1d45 80%);
    color: #fff; font-family: "Liberation Sans", Arial, sans-serif;
  }
  svg { width: 104px; border-radius: 23px; box-shadow: 0 0 0 1px #ffffff40, 0 10px 28px #0006 }
  h1 { margin: 22px 0 8px; font-size: 40px; line-height: 1; letter-spacing: -0.5px }
  p { margin: 0; font-size: 20px; color: #c9dcff }
</style>
${readFileSync('test/scripts/icon.svg', 'utf8')}
<h1>AMES Inspector</h1>
<p>See what a page permits AI to do</p>`;
await draw('tile', { width: 440, height: 280 }, `<!doctype html>${TILE}`);

// Create warns of addresses at 127.0.0.1, so the site with no AMES gets a name, in its links too.
const plainSite = demo.plain.url('', 'hedgerow.test');
demo.plain.files['/'] = demo.plain.files['/'].replaceAll(demo.url(''), plainSite);

const blog = await serve({}, 4880);
const zones = [{ select: '#comments', name: 'comments', policy: '1/0/0/0' }];
Object.assign(blog.files, await publishRealSite('hexo', blog.url('', 'blog.acme.test'), { policy: '1/1/1/0', zones }));
// The saved site lacks its video, and has no styles for its comments.
blog.files['/css/style.css'] += 'iframe { display: none } #comments article { margin-top: 14px }';
await composePopup('popup', blog.url('/2026/backups/', 'blog.acme.test'), '#comments');
blog.close();
await composePopup('signals', plainSite);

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

panel = await browser.openPanel(plainSite, 'create');
await panel.click('Search (index)');
await panel.click('Answers (ephemeral)');
const choices = await capture(panel.page, PANEL);
await panel.evaluate(() => [...document.querySelectorAll('[data-output]')].at(-1).closest('section').scrollIntoView());
await compose('create', [await capture(browser.page), choices, await capture(panel.page)]);
await panel.close();

await browser.approve('127.0.0.1');
const audit = await browser.openTab(`audit.html?site=${demo.url('')}`);
await audit.click('Find pages');
await audit.click('Start the audit');
await audit.page.getByText('Finished', { exact: true }).waitFor();
await compose('audit', [await capture(audit.page, { width: WIDTH, height: HEIGHT })]);

await browser.close();
demo.close();
