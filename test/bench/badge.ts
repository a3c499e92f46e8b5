import { launch } from '../support/browser';
import { serve } from '../support/server';
import { waitFor } from '../support/view';
import { median, ms, printTable } from './measure';
import { generatedPage } from './pages';

/** The page has no script of its own, so all the script that a trace shows on its thread is the badge's. */
async function scriptInLoad(browser, url) {
  const tracer = browser.page.context().browser();
  await tracer.startTracing(browser.page, { categories: ['devtools.timeline', 'v8'] });
  await browser.page.goto(url);
  await waitFor(browser.badge, 'the badge');
  const { traceEvents } = JSON.parse(await tracer.stopTracing());
  const ours = traceEvents.filter(
    ({ name, args }) => /^(EvaluateScript|FunctionCall)$/.test(name) && args.data?.url?.endsWith('/watch.js'),
  );
  if (!ours.length) throw new Error('The trace does not show the badge’s script.');
  return ours.reduce((sum, { dur }) => sum + dur / 1000, 0);
}

export async function benchBadge() {
  const server = await serve({ '*': generatedPage(180_000) });
  const browser = await launch('chromium');
  await browser.approve('news.test', 'www.news.test');
  const options = await browser.openTab('options.html?host=news.test');
  await options.click('Turn on');
  await waitFor(
    () => options.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).length),
    'the script',
  );
  await options.close();
  const times = [];
  for (let round = 0; round < 9; round++)
    times.push(await scriptInLoad(browser, server.url(`/p${round}`, 'news.test')));
  await browser.close();
  server.close();
  printTable(
    'Automatic badge in Chromium',
    ['Script added to a page load, median', 'First load'],
    [[ms(median(times)), ms(times[0])]],
  );
}
