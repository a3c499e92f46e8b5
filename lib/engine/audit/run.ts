import { isExchangePath } from '../ames/head';
import { isWebUrl, stagedUrl } from '../ames/urls';
import { decode } from '../gather/decode';
import { type Download, failedDownload, type GetFile } from '../gather/download';
import { gatherPage } from '../gather/page';
import { parseFrontMatter, readManifest } from '../parse/manifest';
import { parseRobots } from '../parse/robots';
import { buildReport } from '../report/build';
import { isNotable, type Report } from '../report/report';
import { type Deployment, readDeployment } from '../resolve/deployment';
import type { AuditOptions, AuditPlan, AuditRow } from './audit';
import { CONCURRENCY, mayCrawl, polite } from './polite';
import { failedRow, type Listings, rowOf } from './row';

export interface PageResult {
  row: AuditRow;
  report: Report | null;
}

export interface AuditRun {
  options: AuditOptions;
  plan: AuditPlan;
  /** The places in the plan that an earlier run has finished. */
  done: ReadonlySet<number>;
  getFile: GetFile;
  /** Called with all that was read of each page, once its report is made. */
  examine?(deployment: Deployment, getFile: GetFile): Promise<void>;
  onResult(result: PageResult): void | Promise<void>;
  onWait(until: number): void;
}

const MAX_STORED_ZONES = 100;

/** All that the audit's view of one page shows, which keeps a stored audit small. */
function brief(report: Report): Report {
  const findings = report.findings.map(({ zone: _zone, ...finding }) => ({
    ...finding,
    repeats: finding.repeats.map(({ zone: _same, ...place }) => place),
  }));
  const zones = report.zones
    .filter(isNotable)
    .slice(0, MAX_STORED_ZONES)
    .map(({ marker: _marker, ...zone }) => ({ ...zone, parent: -1 }));
  return { ...report, findings, zones, markers: null, manifest: null };
}

function crawler({ options, plan, getFile, onWait }: AuditRun): GetFile {
  const robots = parseRobots(plan.robots ?? '');
  const get = polite(getFile, options.origin, onWait);
  const siteFiles = new Map<string, Promise<Download>>();
  return async (url, kind) => {
    if (!options.ownSite && kind !== 'signal' && !mayCrawl(robots, url)) return failedDownload(url, kind, 'disallowed');
    if (kind !== 'site' && kind !== 'signal') return get(url, kind);
    const file = siteFiles.get(url) ?? get(url, kind);
    siteFiles.set(url, file);
    return file;
  };
}

async function auditPage(
  index: number,
  listed: string,
  getFile: GetFile,
  { options: { staging }, examine }: AuditRun,
  listings: Listings,
): Promise<PageResult> {
  // A listed .ax.md is fetched to learn its page, and is not fetched again for it.
  const exchange = isExchangePath(listed) ? await getFile(listed, 'exchange') : null;
  const url = exchange ? readManifest(parseFrontMatter(decode(exchange).text).yaml)?.fields.canonical_url : listed;
  if (typeof url !== 'string' || !isWebUrl(url))
    return { row: failedRow(index, listed, 'This .ax.md could not be read, or does not name its page.'), report: null };
  const get: GetFile = async (fileUrl, kind) => (exchange && fileUrl === listed ? exchange : getFile(fileUrl, kind));
  const deployment = readDeployment(await gatherPage(stagedUrl(url, staging), { getFile: get, staging }));
  const report = buildReport(deployment);
  await examine?.(deployment, getFile);
  return { row: rowOf(index, report, listings), report: brief(report) };
}

/** Inspects the plan's pages that are not done yet. One bad page never ends the run. */
export async function runAudit(run: AuditRun): Promise<void> {
  const { plan, done, onResult } = run;
  const getFile = crawler(run);
  const listings = { lastmods: new Map(plan.lastmods), whole: plan.sitemapsWhole };
  const queue = plan.urls.entries();
  async function work(): Promise<void> {
    for (const [index, url] of queue) {
      if (done.has(index)) continue;
      const failure = (): PageResult => ({
        row: failedRow(index, url, 'The page could not be inspected.'),
        report: null,
      });
      await onResult(await auditPage(index, url, getFile, run, listings).catch(failure));
    }
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
}
