import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parse } from 'parse5';
import { CONFIG } from '../support/command';
import { link, meta, ORIGIN, USAGE } from '../support/fixtures';
import { describeSet, each, setsOf } from './library';
import { ms, printTable, race, ratio } from './measure';
import { generatedPage } from './pages';

const RULES = { ...CONFIG, content: undefined, zones: [{ select: '#comments', name: 'comments', policy: '1/0/0/0' }] };
const REQUESTS = 100_000;

function originOf(pages) {
  const bodies = pages.map((html) => Buffer.from(html.replace(USAGE + meta() + link(), '')));
  return async ({ url }) => {
    const body = bodies[/\/page\/(\d+)/.exec(url)?.[1]];
    return new Response(body, { status: body ? 200 : 404, headers: { 'content-type': 'text/html; charset=utf-8' } });
  };
}

/** What is still held after a full collection. */
function heldMemory() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const get = async (handler, path) => (await handler(new Request(ORIGIN + path))).arrayBuffer();

export async function benchHandler(pages) {
  const { createHandler } = await import('../../dist/index.js');
  const quiet = { onWarning: () => undefined };
  const small = generatedPage(6000, '');
  const rows = [];
  for (const set of [[small], ...setsOf(pages)]) {
    const origin = originOf(set);
    const handler = createHandler(RULES, origin, quiet);
    const times = set.length > 1 ? 1 : 20;
    const numbers = Array.from({ length: set.length * times }, (_, index) => index % set.length);
    const [bare, tagged, parsed, translated] = await race([
      each(numbers, (number) => get(origin, `/page/${number}`)),
      each(numbers, (number) => get(handler, `/page/${number}`)),
      each(numbers, (number) => parse(set[number])),
      each(numbers, (number) => get(handler, `/page/${number}.ax.md`)),
    ]);
    const rate = (time) => Math.round((numbers.length * 1000) / time).toLocaleString('en');
    const added = (tagged - bare) / numbers.length;
    rows.push([
      describeSet(set),
      rate(bare),
      rate(tagged),
      rate(translated),
      ms(added),
      ratio((tagged - bare) / parsed),
    ]);
  }
  const columns = [
    'Input',
    'Bare origin, a second',
    'Pages, a second',
    '.ax.md, a second',
    'Added to a page',
    'Times parse5',
  ];
  printTable('createHandler, in one process', columns, rows);

  const handler = createHandler(RULES, originOf([small]), quiet);
  const heaps = [];
  for (let request = 1; request <= REQUESTS; request++) {
    await get(handler, `/page/0${request % 10 ? '' : '.ax.md'}?n=${request}`);
    // As in a server. Node frees a request's weakly held parts only between turns of its event loop.
    await setImmediate();
    if (request % (REQUESTS / 5) === 0) heaps.push(`${Math.round(heldMemory() / 1e6)} MB`);
  }
  console.log(`\nMemory held after each fifth of ${REQUESTS.toLocaleString('en')} requests: ${heaps.join(', ')}`);
}
