import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { translate } from '../../lib';
import { describeSize } from '../../lib/engine/words/phrases';
import { launch } from '../support/browser';
import { SITE_PATH, site } from '../support/fixtures';
import { serve } from '../support/server';
import { waitFor } from '../support/view';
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
  const loadedAt = await popup.evaluate(
    () => performance.timeOrigin + performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd,
  );
  await browser.closeViews();
  await sleep(200);
  return { total: shownAt - pressedAt, opening: loadedAt - pressedAt };
}

export async function benchClick(pages) {
  const server = await serve({ [SITE_PATH]: site({ Domain: 'news.test' }) });
  const url = server.url('/story', 'news.test');
  const distance = (html) => Math.abs(html.length - 180_000);
  const chosen = [pages.toSorted((a, b) => distance(a) - distance(b))[0], pages.at(-1)];
  const rows = [];
  for (const name of ['chromium', 'firefox']) {
    const browser = await launch(name);
    for (const html of chosen) {
      // Nothing but the page itself is loaded, whatever a saved page names.
      const headers = { 'content-security-policy': "default-src 'unsafe-inline' 'unsafe-eval'; connect-src 'self'" };
      Object.assign(server.files, {
        '/story': { body: html, headers },
        '/story.ax.md': translate(html, { url }).markdown,
      });
      await browser.page.goto(url);
      const patience = 900 + html.length / 1000;
      await browser.stopBackground();
      const cold = await clickToVerdict(browser, patience);
      const warm = [];
      for (let round = 0; round < 7; round++) warm.push(await clickToVerdict(browser, patience));
      await browser.page.keyboard.press('Escape');
      await browser.page.evaluate(axe.source);
      const peer = [];
      for (let round = 0; round < 3; round++) {
        peer.push(
          await browser.page.evaluate(
            '(async (start) => { await axe.run(); return performance.now() - start; })(performance.now())',
          ),
        );
      }
      const [total, opening] = ['total', 'opening'].map((part) => median(warm.map((run) => run[part])));
      rows.push([
        name,
        describeSize(Buffer.byteLength(html)),
        ms(cold.total),
        ms(total),
        ms(opening),
        ms(median(peer)),
        ratio(median(peer) / total),
      ]);
    }
    await browser.close();
  }
  server.close();
  printTable(
    'Click to confirmed verdict',
    ['Browser', 'Page', 'Background stopped', 'Warm', 'Of that, loading the popup', 'axe-core', 'Faster by'],
    rows,
  );
}
