// `ames check URL`: one page, or with `--crawl` the site, as it is served.
import { hostOf, hostsMatch, type Staging } from '../../engine/ames/urls';
import type { AuditOptions } from '../../engine/audit/audit';
import { planAudit } from '../../engine/audit/plan';
import { CUT_SHORT, runAudit } from '../../engine/audit/run';
import { issue } from '../../engine/check/issue';
import { LiveCheck } from '../../engine/check/live';
import { gatherPage } from '../../engine/gather/page';
import { readDeployment } from '../../engine/resolve/deployment';
import { say, toText } from '../../engine/words/message';
import { rootOf } from '../../engine/write/addresses';
import type { Config } from '../config';
import { UsageError } from '../errors';
import type { OnProgress, Result } from '../result';
import { Network } from './http';

export interface LiveRun {
  url: string;
  /** The live site's address, where that is known. */
  site: string | undefined;
  config: Config | null;
  headers: Record<string, string>;
  crawl: boolean;
  ignoreRobots: boolean;
}

const SKIP_WORDS: Record<string, string> = { 'off-site': 'on another site', 'not-a-page': 'not a page' };

async function crawlSite(
  run: LiveRun,
  staging: Staging | null,
  network: Network,
  check: LiveCheck,
  onProgress: OnProgress,
): Promise<Result['skipped']> {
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
  const plan = await planAudit(options, getFile, () => undefined);
  for (const warning of plan.warnings ?? [])
    check.tally.add(
      issue('hosting', { url: origin }, warning, say`Correct the sitemap: a strict reader would reject it.`),
    );
  const { disallowed, 'over-limit': overLimit, ...harmless } = plan.skipped;
  const gaps = [
    ...plan.gaps,
    ...(disallowed
      ? [say`robots.txt disallows ${disallowed} of the pages. On your own site, pass {--ignore-robots}.`]
      : []),
    ...(overLimit ? [say`${overLimit} pages are past the limit of a crawl. Check the built folder instead.`] : []),
  ];
  if (!plan.urls.length)
    throw new UsageError([`No page of ${origin} was found.`, ...gaps.map(toText), network.lastFailure].join(' '));
  for (const gap of gaps)
    check.tally.add(issue('unread', { url: origin }, gap, say`Remove the cause, and run it again.`));

  let [done, total] = [0, plan.urls.length];
  const end = await runAudit({
    options,
    plan,
    done: [],
    getFile,
    examine: (deployment, getSiteWide) => check.add(deployment, getSiteWide),
    onResult({ row, report, found }): void {
      total += found.urls.length;
      if (!report && !row.dropped)
        check.tally.add(
          issue('unread', { url: row.url }, [row.problem ?? ''], say`Remove the cause, and run it again.`),
          row.url,
        );
      onProgress(++done, total);
    },
    onWait: () => undefined,
  });
  if (end === 'site-down')
    throw new UsageError(`${origin} stopped answering, after ${done} of ${total} pages. ${network.lastFailure}`);
  if (end === 'cut-short')
    check.tally.add(
      issue(
        'unread',
        { url: origin },
        CUT_SHORT,
        say`Check the built folder instead, or disallow endless addresses in robots.txt.`,
      ),
    );
  if (run.config && !gaps.length) check.addUnusedRules(run.config.path);
  return Object.fromEntries(Object.entries(harmless).map(([reason, count]) => [SKIP_WORDS[reason], count]));
}

export async function checkLive(run: LiveRun, onProgress: OnProgress): Promise<Result> {
  const { url, site, config } = run;
  const { origin } = new URL(url);
  const isCopy =
    site &&
    new URL(site).origin !== origin &&
    !(hostsMatch(hostOf(site), hostOf(url)) && origin.startsWith('https:') && !new URL(url).port);
  const staging = isCopy ? { origin, host: hostOf(site) } : null;
  const network = new Network({ start: url, headers: run.headers });
  const check = new LiveCheck(config?.rules ?? null);
  let skipped: Result['skipped'] = {};
  if (run.crawl) skipped = await crawlSite(run, staging, network, check, onProgress);
  else await check.add(readDeployment(await gatherPage(url, { getFile: network.getFile, staging })), network.getFile);

  const entries = check.finish(url);
  if (!check.read) {
    const cause = entries.find(({ rule }) => rule === 'unread');
    const words = cause
      ? [toText(cause.message), network.lastFailure && `(${network.lastFailure})`, toText(cause.fix)]
      : [run.crawl ? 'No page was found there.' : 'The rules skip it.'];
    throw new UsageError([`${url} was not checked.`, ...words].filter(Boolean).join(' '));
  }
  return {
    command: 'check',
    pages: check.pages,
    skipped: { ...skipped, ...check.skipped },
    entries,
    nameOf: (address) => address,
  };
}
