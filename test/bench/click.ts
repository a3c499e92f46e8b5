import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { translate } from '../../lib';
import { describeSize } from '../../lib/engine/words/phrases';
import { launch } from '../support/browser';
import { SITE_PATH, site } from '../support/fixtures';
import { serve } from '../support/server';
import { waitFor } from '../support/view';
import { buildEmptyExtension } from './empty-extension';
import { median, ms, printTable, ratio } from './measure';

/** From just before the toolbar button is pressed until the popup has rendered the verdict with all three files checked. */
async function clickToVerdict(browser, patience) {
  const pressedAt = await browser.trigger();
  // Attaching to the popup is work too, so it waits until the race is over.
  await sleep(patience);
  const popup = await browser.view('popup.html');
  const shownAt = await waitFor(
    () => popup.evaluate(() => performance.timeOrigin + performance.getEntriesByName('verdict')[0].startTime),
    'the verdict',
  );
  if (!(await popup.text('[data-layer="exchange"]')).includes('agrees')) throw new Error('The .ax.md was not checked.');
  const marks = await popup.evaluate(() => [
    performance.timeOrigin,
    performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd,
  ]);
  await browser.closeViews();
  await sleep(200);
  return { total: shownAt - pressedAt, opening: marks[0] + marks[1] - pressedAt };
}

const PAGES = 7;
const USUAL_SIZE = 200_000;
const PATIENCE_MS = 1100;

export async function benchClick(pages) {
  const server = await serve({ [SITE_PATH]: site({ Domain: 'news.test' }) });
  const url = server.url('/story', 'news.test');
  const distance = (html) => Math.abs(Math.log(html.length / USUAL_SIZE));
  const nearest = pages.toSorted((a, b) => distance(a) - distance(b));
  const chosen = Array.from({ length: PAGES }, (_, index) => nearest[pages.length < PAGES ? 0 : index]);

  /** Gives the median over the pages of each figure that `measure` takes. */
  async function overPages(name, options, measure) {
    const browser = await launch(name, options);
    const runs = [];
    // The first click after installing also compiles the scripts, and is not counted.
    for (const html of [chosen[0], ...chosen]) {
      // Nothing but the page itself is loaded, whatever a saved page names.
      const headers = { 'content-security-policy': "default-src 'unsafe-inline' 'unsafe-eval'; connect-src 'self'" };
      Object.assign(server.files, {
        '/story': { body: html, headers },
        '/story.ax.md': translate(html, { url, includePaywalled: true }).markdown,
      });
      await browser.page.goto(url);
      await browser.stopBackground();
      await sleep(300);
      runs.push(await measure(browser));
    }
    await browser.close();
    return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.slice(1).map((run) => run[key]))]));
  }

  const rows = [];
  for (const name of process.env.BENCH_BROWSER?.split(',') ?? ['chromium', 'firefox']) {
    const build = buildEmptyExtension(name);
    const floor = await overPages(name, { build }, (browser) => clickToVerdict(browser, PATIENCE_MS / 2));
    rmSync(build, { recursive: true });
    const ours = await overPages(name, {}, async (browser) => {
      const cold = await clickToVerdict(browser, PATIENCE_MS);
      const warm = await clickToVerdict(browser, PATIENCE_MS / 2);
      await browser.page.keyboard.press('Escape');
      await browser.page.evaluate(axe.source);
      const peer = await browser.page.evaluate(
        '(async (start) => { await axe.run(); return performance.now() - start; })(performance.now())',
      );
      return { ...cold, warm: warm.total, peer };
    });
    const times = [ours.total, ours.opening, ours.warm, floor.total].map(ms);
    rows.push([name, ...times, ratio(ours.total / floor.total), ms(ours.peer), ratio(ours.peer / ours.total)]);
  }
  server.close();
  printTable(
    `Click to confirmed verdict, on pages of about ${describeSize(median(chosen.map((html) => Buffer.byteLength(html))))}`,
    [
      'Browser',
      'Cold',
      'Of that, loading the popup',
      'Warm',
      'Empty extension, cold',
      'Times that',
      'axe-core’s first run',
      'Faster by',
    ],
    rows,
  );
}
