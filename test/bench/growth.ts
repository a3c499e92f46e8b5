import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { decide, inspect, translate } from '../../lib';
import { auditAsCsv } from '../../lib/engine/audit/export';
import { planAudit } from '../../lib/engine/audit/plan';
import { failedRow } from '../../lib/engine/audit/row';
import { redactReport } from '../../lib/engine/report/redact';
import { create, servedAs } from '../support/create';
import { ORIGIN, PAGE, page, site } from '../support/fixtures';
import { fetchFrom, getFileFrom } from '../support/inspect';
import { summaryRequest } from '../support/requests';
import { ms, printTable, race, ratio } from './measure';
import { generatedPage } from './pages';

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n));

function deployed(scale) {
  const html = generatedPage(180_000 * scale);
  return { page: html, site: site(), exchange: translate(html, { url: PAGE }).markdown };
}
const reportOf = (scale) => inspect(PAGE, { fetch: fetchFrom(deployed(scale)) });

/** Each feature makes its input at a scale, and gives the task to time. */
const FEATURES = {
  'inspect, 180 kB page':
    (scale, fetch = fetchFrom(deployed(scale))) =>
    () =>
      inspect(PAGE, { fetch }),
  'translate, 180 kB page':
    (scale, html = generatedPage(180_000 * scale)) =>
    () =>
      translate(html, { url: PAGE }),
  'Create, 180 kB page': (scale) => {
    const served = servedAs(deployed(scale));
    return () => create(served);
  },
  'decide, 180 kB page': async (scale) => {
    const ames = await reportOf(scale);
    return () => decide(summaryRequest(), { ames, now: ames.inspectedAt });
  },
  'JSON export, 180 kB page': async (scale) => {
    const report = await reportOf(scale);
    return () => JSON.stringify(redactReport(report));
  },
  'signals, 500 lines of robots.txt': (scale) => {
    const fetch = fetchFrom({
      page: page(),
      '/robots.txt': `User-agent: *\n${times(500 * scale, (n) => `Disallow: /private/${n}/*`).join('\n')}`,
    });
    return () => inspect(PAGE, { fetch, signals: true });
  },
  'finding pages, 2,000 in a sitemap': (scale) => {
    const getFile = getFileFrom({
      '/sitemap.xml': `<urlset>${times(2000 * scale, (n) => `<url><loc>${ORIGIN}/${n}</loc></url>`).join('')}</urlset>`,
    });
    return () => planAudit({ origin: ORIGIN, source: 'sitemap', staging: null }, getFile, () => undefined);
  },
  'CSV export, 1,000 pages':
    (scale, rows = times(1000 * scale, (n) => failedRow(n, `${ORIGIN}/${n}`, 'A problem'))) =>
    () =>
      auditAsCsv({ options: {} }, rows, false),
};

/** The bytes that one run allocates: in a process whose young generation is so large that nothing is collected. */
function allocation(name, scale) {
  const flags = ['--expose-gc', '--min-semi-space-size=2048', '--max-semi-space-size=2048', ...process.execArgv];
  return Number(
    execFileSync(process.execPath, [...flags, fileURLToPath(import.meta.url), name, String(scale)], {
      encoding: 'utf8',
    }),
  );
}

export async function benchGrowth() {
  const rows = [];
  for (const [name, prepare] of Object.entries(FEATURES)) {
    const [usual, large] = [await prepare(1), await prepare(10)];
    // Ten usual runs to one large, so that both sides pay for their garbage.
    const [tenRuns, once] = await race([
      () => times(10, () => usual).reduce((run, next) => run.then(next), Promise.resolve()),
      large,
    ]);
    rows.push([
      name,
      ms(tenRuns / 10),
      ms(once),
      ratio((once / tenRuns) * 10),
      ratio(allocation(name, 10) / allocation(name, 1)),
    ]);
  }
  printTable(
    'Ten times the usual input',
    ['Feature and usual input', 'Usual', 'Ten times', 'Time', 'Memory allocated'],
    rows,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const task = await FEATURES[process.argv[2]](Number(process.argv[3]));
  await race([task], 1);
  gc();
  const before = process.memoryUsage().heapUsed;
  await task();
  console.log(process.memoryUsage().heapUsed - before);
}
