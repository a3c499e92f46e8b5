// `ames check URL`: one page, or with `--crawl` the site, as it is served.

import { hostOf, hostsMatch, type Staging } from '../../engine/ames/urls';
import type { AuditOptions } from '../../engine/audit/audit';
import { planAudit } from '../../engine/audit/plan';
import type { Wait } from '../../engine/audit/polite';
import type { AuditRun, PageResult } from '../../engine/audit/run';
import { CUT_SHORT, runAudit } from '../../engine/audit/run';
import { checkPage, leakOf } from '../../engine/check/gathered';
import { checkLoneFile } from '../../engine/check/lone-file';
import { withFixOverHttp } from '../../engine/check/over-http';
import { settleSiteFile } from '../../engine/check/site-file';
import { Tally } from '../../engine/check/tally';
import { unusedItems } from '../../engine/check/unused';
import type { GetFile } from '../../engine/gather/download';
import { guarded } from '../../engine/gather/guard';
import type { Gathered } from '../../engine/gather/page';
import { inspectAddress } from '../../engine/report/address';
import { finding } from '../../engine/report/command-rules';
import type { SiteSignals } from '../../engine/signals/site-signals';
import { getSiteSignals } from '../../engine/signals/site-signals';
import { say, toText } from '../../engine/words/message';
import { countOf } from '../../engine/words/phrases';
import { rootOf } from '../../engine/write/addresses';
import type { ConfigFile } from '../config';
import { UsageError } from '../errors';
import type { OnProgress, Result } from '../result';
import { Network } from './network';

export interface HttpRun {
  url: string;
  /** The live site's address, where that is known. */
  site: string | undefined;
  configFile: ConfigFile | null;
  headers: Record<string, string>;
  crawl: boolean;
  ignoreRobots: boolean;
}

const SKIP_WORDS: Record<string, string> = { 'off-site': 'on another site', 'not-a-page': 'not a page' };

const DISALLOWED_LINKS = 'linked but disallowed by robots.txt';

const RUN_AGAIN = say`Remove the cause, and run it again.`;

type Examine = NonNullable<AuditRun['examine']>;

function describeWait({ until, cause }: Wait): string {
  const time = countOf(Math.max(1, Math.round((until - Date.now()) / 1000)), 'second');
  return cause === 'asked'
    ? `The site asked us to wait ${time}.`
    : `The site is not answering. We try again in ${time}.`;
}

async function crawlSite(
  run: HttpRun,
  { staging, network, tally, examine }: { staging: Staging | null; network: Network; tally: Tally; examine: Examine },
  onProgress: OnProgress,
): Promise<void> {
  const { origin } = new URL(run.url);
  const options: AuditOptions = {
    origin,
    root: origin + new URL(rootOf(run.site ?? origin)).pathname,
    source: 'sitemap',
    followsLinks: true,
    list: '',
    ownSite: run.ignoreRobots,
    withCookies: false,
    staging,
  };
  const { getFile } = network;
  let [done, total, waitsUntil] = [0, 0, 0];
  function onWait(wait: Wait): void {
    // Requests that were sent together are told of the same wait.
    if (wait.until < waitsUntil + 1000) return;
    waitsUntil = wait.until;
    onProgress(done, total, describeWait(wait));
  }
  const plan = await planAudit(options, getFile, onWait);
  const fix = say`Correct the sitemap: a strict reader would reject it.`;
  tally.add(plan.warnings?.map((message) => finding('hosting', { url: origin, message, fix })) ?? []);
  const { disallowed, 'over-limit': overLimit, ...harmless } = plan.skipped;
  for (const [reason, count] of Object.entries(harmless)) tally.skipped[SKIP_WORDS[reason] ?? reason] = count;
  const gaps = [...plan.gaps];
  if (disallowed)
    gaps.push(say`robots.txt disallows ${disallowed} of the pages. On your own site, pass {--ignore-robots}.`);
  if (overLimit) gaps.push(say`${overLimit} pages are past the limit of a crawl. Check the built folder instead.`);
  if (!plan.urls.length)
    throw new UsageError([`No page of ${origin} was found.`, ...gaps.map(toText), network.lastFailure].join(' '));
  tally.add(gaps.map((message) => finding('unread', { url: origin, message, fix: RUN_AGAIN })));

  total = plan.urls.length;
  function onDisallowed(): void {
    tally.skipped[DISALLOWED_LINKS] = (tally.skipped[DISALLOWED_LINKS] ?? 0) + 1;
  }
  function onResult({ row, report, found }: PageResult): void {
    total += found.urls.length;
    if (!report && !row.dropped)
      tally.add([finding('unread', { message: [row.problem ?? ''], fix: RUN_AGAIN })], row.url);
    onProgress(++done, total);
  }
  async function examineAlias(gathered: Gathered, get: GetFile): Promise<void> {
    const leak = await leakOf(gathered, get);
    if (leak) tally.add([leak], gathered.pageFile.url);
  }
  const end = await runAudit({
    options,
    plan,
    done: [],
    getFile,
    examine,
    examineAlias,
    onResult,
    onWait,
    onDisallowed,
  });
  if (end === 'site-down')
    throw new UsageError(`${origin} stopped answering, after ${done} of ${total} pages. ${network.lastFailure}`);
  if (end === 'cut-short') {
    const instead = say`Check the built folder instead, or disallow endless addresses in robots.txt.`;
    tally.add([finding('unread', { url: origin, message: CUT_SHORT, fix: instead })]);
  }
  const { configFile } = run;
  if (configFile && !gaps.length && !tally.skipped[DISALLOWED_LINKS] && tally.read === tally.pages)
    tally.add(unusedItems(configFile.config, tally.reached, 'crawl', configFile.path));
}

export async function checkOverHttp(run: HttpRun, onProgress: OnProgress): Promise<Result> {
  const { url, site } = run;
  const config = run.configFile?.config ?? null;
  const { origin } = new URL(url);
  const isCopy =
    site &&
    new URL(site).origin !== origin &&
    !(hostsMatch(hostOf(site), hostOf(url)) && origin.startsWith('https:') && !new URL(url).port);
  const staging = isCopy ? { origin, host: hostOf(site) } : null;
  const network = new Network({ start: url, headers: run.headers });
  const tally = new Tally(config?.rules);
  let signals: Promise<SiteSignals> | undefined;
  const examine: Examine = async (deployment, report, getFile) => {
    signals ??= getSiteSignals(guarded(getFile, url, staging), url);
    const { outcome } = await checkPage(deployment, report, {
      address: site ?? origin,
      config,
      getFile,
      signals: await signals,
    });
    tally.addPage(outcome);
    if (config) tally.add(settleSiteFile(config, deployment.siteFile, 'check').findings);
  };
  if (run.crawl) await crawlSite(run, { staging, network, tally, examine }, onProgress);
  else {
    const { page, report, sources } = await inspectAddress(url, { getFile: network.getFile, staging });
    if (page) await examine(page, report, network.getFile);
    else tally.addPage(checkLoneFile(report));
    if (!page && config)
      tally.add(settleSiteFile(config, { ...report.files.site, text: sources.site }, 'check').findings);
  }

  tally.requireAmes(url);
  tally.addRepeats();
  const findings = tally.findings().map((found) => withFixOverHttp(found, Boolean(config?.folder)));
  const cause = findings.find(({ rule }) => rule === 'unread');
  if (!tally.read && (cause || !findings.length)) {
    const words = cause
      ? [cause.message, network.lastFailure && `(${network.lastFailure})`, cause.fix]
      : [run.crawl ? 'No page was found there.' : `It is left out: ${Object.keys(tally.skipped).join(', ')}.`];
    throw new UsageError([`${url} was not checked.`, ...words].filter(Boolean).join(' '));
  }
  return { command: 'check', pages: tally.pages, skipped: tally.skipped, findings, nameOf: (address) => address };
}
