import { readdirSync, statSync } from 'node:fs';
import { describeSize } from '../../lib/engine/words/phrases';
import { printTable } from './measure';

export function benchSizes() {
  const zips = readdirSync('.output').filter((name) => /-(chrome|firefox)\.zip$/.test(name));
  const files = ['chrome-mv3/page.js', 'chrome-mv3/watch.js', ...zips];
  printTable(
    'Sizes',
    ['File', 'Size'],
    files.map((name) => [name, describeSize(statSync(`.output/${name}`).size)]),
  );
}
