import { setTimeout as sleep } from 'node:timers/promises';
import { translate } from '../../lib';
import { describeSize } from '../../lib/engine/words/phrases';
import { launch } from '../support/browser';
import { SITE_PATH, site } from '../support/fixtures';
import { serve } from '../support/server';
import { waitFor } from '../support/view';
import { ms, printTable } from './measure';

/** Each view, and what shows that it has its content. */
const VIEWS = {
  zones: '[role="treeitem"]',
  markers: '[data-index]',
  files: '[data-index]',
  create: '[data-ready="true"]',
  decide: '[data-decision]',
  signals: '[data-signal]',
};

/** Gives the time until the content is there, and the longest gap between frames on the way. */
function open(view, selector) {
  const start = performance.now();
  document.querySelector(`[data-view="${view}"]`).dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
  return new Promise((done, fail) => {
    let [last, stall] = [start, 0];
    const poll = () => {
      [stall, last] = [Math.max(stall, performance.now() - last), performance.now()];
      if (document.querySelector(`[role="tabpanel"]:not([hidden]) ${selector}`)) done([last - start, stall]);
      else if (last - start > 10_000) fail(new Error(`The ${view} view did not open.`));
      else requestAnimationFrame(poll);
    };
    requestAnimationFrame(poll);
  });
}

export async function benchPanel(pages) {
  const robots = 'User-agent: *\nContent-Signal: ai-train=no\nAllow: /\n';
  const server = await serve({ [SITE_PATH]: site({ Domain: 'news.test' }), '/robots.txt': robots });
  const url = server.url('/story', 'news.test');
  const rows = [];
  for (const name of ['chromium', 'firefox']) {
    const browser = await launch(name);
    for (const html of [pages[Math.floor((pages.length - 1) / 2)], pages.at(-1)]) {
      const headers = { 'content-security-policy': "default-src 'unsafe-inline'; connect-src 'self'" };
      Object.assign(server.files, {
        '/story': { body: html, headers },
        '/story.ax.md': translate(html, { url }).markdown,
      });
      const panel = await browser.openPanel(url);
      await waitFor(async () => (await panel.text()).includes('No errors'), 'the report');
      await sleep(1000);
      const results = [];
      for (const [view, selector] of Object.entries(VIEWS)) results.push(await panel.evaluate(open, view, selector));
      rows.push([
        name,
        describeSize(Buffer.byteLength(html)),
        ...results.map(([took]) => ms(took)),
        ms(Math.max(...results.map(([, stall]) => stall))),
      ]);
      await browser.closeViews();
    }
    await browser.close();
  }
  server.close();
  printTable('Opening each view of the panel', ['Browser', 'Page', ...Object.keys(VIEWS), 'Longest frame'], rows);
}
