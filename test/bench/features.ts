// The smaller features, each on a small and a large input, as they are called.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { linkedPage, ORIGIN, PAGE, page } from '../support/fixtures';
import { fetchFrom } from '../support/inspect';
import { serve } from '../support/server';
import { AMES, generate, inProject, timeNode } from './command';
import { median, ms, printTable, race } from './measure';
import { generatedPage } from './pages';

async function timeInit(count) {
  const fill = (folder) => {
    generate(count, 15_000)(folder);
    rmSync(join(folder, '../ames.config.json'));
  };
  const { time } = await inProject(fill, (node) =>
    node(AMES, 'init', 'public', '--policy', '1/1/0/0', '--site', ORIGIN),
  );
  return time;
}

async function timeRead(bytes) {
  const html = generatedPage(bytes).replace(/<link rel="alternate"[^>]*>/, '');
  const server = await serve({ '/story': html });
  const times = [];
  for (let round = 0; round < 5; round++)
    times.push((await timeNode([AMES, 'read', server.url('/story'), '--use', 'answers'])).time);
  server.close();
  return median(times);
}

export async function benchFeatures() {
  const { inspect, translate } = await import('../../dist/index.js');
  async function timeInspect(files, isRight) {
    const fetch = fetchFrom(files);
    if (!isRight(await inspect(PAGE, { fetch }))) throw new Error('The report is not the one that was to be timed.');
    return (await race([() => inspect(PAGE, { fetch })], 5, 1))[0];
  }
  function timeDiff(words) {
    const html = linkedPage(
      `<article><p>${Array.from({ length: words }, (_, at) => `word${at}`).join(' ')} in 2004.</p></article>`,
    );
    const exchange = translate(html, { url: PAGE }).markdown;
    const edited = html.replace('2004', '2005').replace('word7 ', 'other ');
    return timeInspect({ page: edited, exchange }, ({ findings }) => findings.some(({ diff }) => diff));
  }
  function timeRegions(zones) {
    const own = 'data-ames-policy="1/0/0/0"';
    const body = `<section data-ames="comments" ${own}>${`<div ${own}>A comment.</div>`.repeat(zones)}</section>`;
    return timeInspect({ page: page({ body }) }, ({ uses }) => uses.ephemeral.exceptions.length === 1);
  }
  const features = [
    ['`ames init`, a new process', 'pages', timeInit, 20, 20_000],
    ['`ames read`, a new process', 'bytes', timeRead, 20_000, 1_600_000],
    ['`inspect`, with the diff of one paragraph', 'words', timeDiff, 100, 100_000],
    ['`inspect`, with one region', 'zones', timeRegions, 100, 10_000],
  ];
  const rows = [];
  for (const [name, unit, time, ...sizes] of features) {
    const cells = [];
    for (const size of sizes) cells.push(`${ms(await time(size))} for ${size.toLocaleString('en')} ${unit}`);
    rows.push([name, ...cells]);
  }
  printTable('Smaller features', ['Feature', 'Small', 'Large'], rows);
}
