import { readdirSync, statSync } from 'node:fs';
import { describeSize } from '../../lib/engine/words/phrases';
import { printTable } from './measure';

export function benchSizes() {
  const zips = readdirSync('.output').filter((name) => /-(chrome|firefox)\.zip$/.test(name));
  const scripts = readdirSync('.output/chrome-mv3').filter((name) => name.endsWith('.js'));
  const files = [...scripts.map((name) => `chrome-mv3/${name}`), ...zips];
  printTable(
    'Sizes',
    ['File', 'Size'],
    files.map((name) => [name, describeSize(statSync(`.output/${name}`).size)]),
  );
}
