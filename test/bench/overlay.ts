import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../support/browser';
import { page } from '../support/fixtures';
import { serve } from '../support/server';
import { waitFor } from '../support/view';
import { ms, printTable } from './measure';

const FRAMES = 240;

/** Scrolls a little each frame, with a long jump now and then. */
const SCROLL = `new Promise((done) => {
  let [frames, start] = [0, 0];
  requestAnimationFrame(function step(now) {
    start ||= now;
    scrollBy(0, frames % 60 ? 40 : 20000);
    if (frames++ < ${FRAMES}) requestAnimationFrame(step);
    else done(${FRAMES} * 1000 / (now - start));
  });
})`;

/** Chromium reports tasks of over 50 ms. In Firefox the longest gap between timers stands in, which is never shorter. */
const WATCH_TASKS = `{
  let last = performance.now();
  window.longest = 0;
  window.watcher = 0;
  if (PerformanceObserver.supportedEntryTypes.includes('longtask')) {
    new PerformanceObserver((list) => { for (const task of list.getEntries()) longest = Math.max(longest, task.duration); }).observe({ type: 'longtask' });
  } else watcher = setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now(); }, 1);
}`;

async function idleWork(browser) {
  if (browser.name !== 'chromium') return 'not measured';
  const cdp = await browser.page.context().newCDPSession(browser.page);
  await cdp.send('Performance.enable');
  const script = async () =>
    (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
  await sleep(1000);
  const before = await script();
  await sleep(2000);
  return ms((await script()) - before);
}

async function scrollUnderLens(browser, url) {
  const panel = await browser.openPanel(url, 'zones');
  await panel.fill('Lens', 'ephemeral');
  await waitFor(async () => (await browser.overlay())?.legend.includes('only bright'), 'the lens');
  await browser.page.evaluate('scrollTo(0, 0)');
  const frames = await browser.page.evaluate(SCROLL);
  await browser.closeViews();
  return frames;
}

export async function benchOverlay() {
  const server = await serve();
  const rows = [];
  for (const name of ['chromium', 'firefox']) {
    const browser = await launch(name);
    for (const count of [1000, 10_000]) {
      const zones = Array.from(
        { length: count },
        (_, n) =>
          `<div data-ames="zone-${n}"${n % 5 ? '' : ' data-ames-policy="1/0/0/0"'} style="margin: 24px">Zone number ${n}</div>`,
      );
      server.files['/story'] = page({ body: zones.join('\n') });
      await browser.page.goto(server.url('/story'));
      await sleep(1000);
      const bare = await browser.page.evaluate(SCROLL);
      await browser.page.evaluate(`scrollTo(0, 0); ${WATCH_TASKS}`);
      await browser.trigger();
      await sleep(3000);
      await waitFor(async () => (await browser.overlay()).boxes.length, 'boxes');
      await (await browser.view('popup.html')).close();
      const drawn = await browser.page.evaluate(SCROLL);
      const longest = await browser.page.evaluate('clearInterval(watcher), longest');
      const idle = await idleWork(browser);
      const shaded = await scrollUnderLens(browser, server.url('/story'));
      rows.push([
        name,
        count.toLocaleString('en'),
        Math.round(drawn),
        Math.round(shaded),
        Math.round(bare),
        longest ? ms(longest) : 'under 50 ms',
        idle,
      ]);
    }
    await browser.close();
  }
  server.close();
  printTable(
    'Overlay',
    [
      'Browser',
      'Zones',
      'Frames a second',
      'With the lens',
      'Without the overlay',
      'Longest task, click to end',
      'Script in 2 s idle',
    ],
    rows,
  );
}
