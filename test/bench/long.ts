// Each case runs in a process of its own, whose heap is held to 512 MB.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { translate } from '../../lib';
import { describeSize } from '../../lib/engine/words/phrases';
import { linkedPage, PAGE } from '../support/fixtures';
import { LONG_BLOCKS } from '../support/long-blocks';
import { ms, printTable, ratio } from './measure';

const INSPECT = `
import { readFileSync } from 'node:fs';
import { inspect } from ${JSON.stringify(resolve('dist/index.js'))};
const fetch = async (url) => url.endsWith('.txt') ? new Response('', { status: 404 }) : new Response(readFileSync(url.split('/').at(-1)));
const start = performance.now();
const { layers } = await inspect('${PAGE}', { fetch });
if (layers.exchange.state !== 'agrees') throw new Error(layers.exchange.reason);
console.log(performance.now() - start);`;

export function benchLong() {
  const cwd = mkdtempSync(join(tmpdir(), 'ames-long-'));
  const rows = Object.entries(LONG_BLOCKS).map(([name, write]) => {
    // A comment's markers fill a .ax.md sooner.
    const most = name === 'list of comments' ? 30_000 : 90_000;
    const [small, large] = [most / 10, most].map((count) => {
      const page = linkedPage(`<main>${write(count)}</main>`);
      const { markdown } = translate(page, { url: PAGE });
      if (markdown.length < count) throw new Error(`The ${name} was too long to translate.`);
      writeFileSync(join(cwd, 'story'), page);
      writeFileSync(join(cwd, 'story.ax.md'), markdown);
      const time = execFileSync(process.execPath, ['--max-old-space-size=512', '--input-type=module', '-e', INSPECT], {
        cwd,
      });
      return { time: Number(time), size: markdown.length };
    });
    return [
      name,
      most.toLocaleString('en'),
      describeSize(large.size),
      ms(small.time),
      ms(large.time),
      ratio(large.time / small.time),
    ];
  });
  rmSync(cwd, { recursive: true });
  printTable(
    'inspect on one long block, in a 512 MB heap',
    ['Block', 'Parts', 'Its .ax.md', 'A tenth of it', 'All of it', 'Growth'],
    rows,
  );
}
