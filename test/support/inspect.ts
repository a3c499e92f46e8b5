import { download } from '../../lib/engine/gather/download';
import { gatherPage } from '../../lib/engine/gather/page';
import { parsePage } from '../../lib/engine/parse/page';
import { buildReport } from '../../lib/engine/report/build';
import { withSurroundings } from '../../lib/engine/report/report';
import { readSurroundings, subjectOf } from '../../lib/engine/report/surroundings';
import { readDeployment } from '../../lib/engine/resolve/compared';
import { PAGE, SITE_PATH } from './fixtures';

/** A `fetch` over `page`, `site`, `exchange` and other files by path or URL. A file is a body or `{ body, status, headers, from }`. */
export function fetchFrom({ url = PAGE, page, site, exchange, ...others }) {
  const files = { [new URL(url).pathname]: page, [SITE_PATH]: site, '/story.ax.md': exchange, ...others };
  const fetcher = async (address) => {
    fetcher.requested.push(address);
    const given = files[address] ?? files[new URL(address).pathname] ?? { status: 404 };
    const file = typeof given === 'string' || given instanceof Uint8Array ? { body: given } : given;
    if (file instanceof Error) throw file;
    const type = given === page && typeof page === 'string' ? { 'content-type': 'text/html; charset=utf-8' } : {};
    const response = new Response(Buffer.from(file.body ?? ''), {
      status: file.status ?? 200,
      headers: { ...type, ...file.headers },
    });
    return Object.defineProperty(response, 'url', { value: file.from ?? address });
  };
  fetcher.requested = [];
  return fetcher;
}

export function getFileFrom(files) {
  const fetcher = fetchFrom(files);
  return Object.assign((url, kind) => download(fetcher, url, kind), { requested: fetcher.requested });
}

/** Inspects as the extension does. `tab` is the page's HTML after its scripts have run. */
export async function inspectFiles({ tab: html, discover = false, staging = null, ...files }) {
  const url = files.url ?? PAGE;
  const getFile = getFileFrom(files);
  const tab = html ? { url, characterSet: 'UTF-8', outline: parsePage(html).outline, hidden: [] } : null;
  const deployment = readDeployment(await gatherPage(url, { getFile, tab, staging }));
  return withSurroundings(buildReport(deployment), await readSurroundings(subjectOf(deployment), discover, getFile));
}

export const serious = (report) => report.findings.filter(({ severity }) => severity !== 'note');
export const faultsOf = (report) => serious(report).map(({ rule }) => rule);
