// Whether a page is right. A folder and a crawl both gather its files, and then come here.

import { canonicalUrl, hasAmesMarkup } from '../ames/head';
import { decode } from '../gather/decode';
import type { GetFile } from '../gather/download';
import type { Gathered } from '../gather/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import type { Report } from '../report/report';
import { withSignals } from '../report/surroundings';
import type { Deployment } from '../resolve/deployment';
import type { Severity } from '../rules/kinds';
import { readRefusals } from '../signals/refusals';
import type { SiteSignals } from '../signals/site-signals';
import { evidenceOf, headOf } from '../signals/site-signals';
import { say } from '../words/message';
import { exchangeUrlFor, pathOnSite } from '../write/addresses';
import type { Config } from '../write/config';
import type { Earlier } from '../write/earlier';
import { OWN_MARK, readEarlier } from '../write/earlier';
import type { PlanJob } from '../write/plan';
import { settingsFor } from '../write/settings';
import type { SiteContent } from '../write/site-content';
import { bindingDefault } from '../write/site-file';
import type { Mode } from '../write/widening';
import { compareFile, compareHtml, withOneSpelling } from './against-config';
import type { SkipCause } from './not-a-page';
import { whyNotAPage } from './not-a-page';
import type { Planned } from './planned';
import { planGathered, underOrigin } from './planned';
import type { Fingerprints } from './repeats';
import { fingerprintsOf } from './repeats';
import { located, reportFindings } from './report-findings';
import type { Survey } from './survey';
import { surveyPage } from './survey';
import { plannedFindings } from './their-file';
import { usedItems } from './unused';

export interface Site {
  /** Its address in production. */
  address: string;
  config: Config | null;
  getFile: GetFile;
  signals: SiteSignals;
  /** Lets a build write over text that a person wrote. */
  prune?: boolean;
  content?: SiteContent;
  /** How the site's sitemap spells the address of the page in hand. */
  listedAs?: string | undefined;
}

export interface PageOutcome {
  url: string;
  skipped: SkipCause | null;
  isRead: boolean;
  usesAmes: boolean;
  findings: Finding[];
  /** The indexes of the config's items that it matches. */
  used: number[];
  fingerprints?: Fingerprints;
}

export interface Examined {
  outcome: PageOutcome;
  /** Null where the page is skipped or unread, or there is no config. */
  planned: (Planned & { survey: Survey }) | null;
}

/** What the config calls for on one page. `parsed` is the `.ax.md` that it links, if that has been read already. */
export async function examinePage(
  gathered: Gathered,
  site: Site,
  mode: Mode,
  parsed: Earlier | null = null,
): Promise<Examined> {
  const { page } = gathered;
  const { config } = site;
  const url = underOrigin(site.address, gathered.url);
  const path = pathOnSite(url, site.address);
  const own = config && settingsFor(config, url, page && canonicalUrl(page.outline, url));
  const notAPage = whyNotAPage(path, gathered);
  // What a restriction names gets its tags, whatever it is.
  const settings =
    own && page && notAPage && own.isRestricted && own.publish !== 'skip' ? { ...own, publish: 'head' as const } : own;
  const skipped = settings?.publish === 'skip' ? 'skipped by the config' : settings === own ? notAPage : null;
  const used = config && settings ? usedItems(config, settings) : [];
  const outcome: PageOutcome = {
    url: gathered.url,
    skipped,
    isRead: page !== null,
    usesAmes: false,
    findings: [],
    used,
  };
  if (!page || !config || !settings || skipped) return { outcome, planned: null };

  const job: PlanJob = {
    page,
    url,
    settings,
    siteDefault: bindingDefault(config, gathered.siteFile.text),
    refusals: readRefusals(evidenceOf(url, headOf(page.outline, url, gathered.pageFile.headers), site.signals)),
    widen: mode === 'widen',
    siteContent: site.content,
  };
  const planned = await planGathered(gathered, job, site, mode, parsed);
  const { plan, exchangeFile } = planned;
  const survey = surveyPage(plan, path);
  const findings = plannedFindings(planned, mode);
  outcome.used = usedItems(config, settings, plan.selection);
  outcome.fingerprints = fingerprintsOf(survey, path === '/');
  outcome.findings = located(findings, { site: gathered.siteFile.url, exchange: exchangeFile.url });
  return { outcome, planned: { ...planned, survey } };
}

export function orphanFinding(url: string, severity: Severity = 'error'): Finding {
  const message = say`No page links to this file, but it is still public.`;
  return finding('file-orphaned', { url, severity, message, fix: say`Delete it, or run {ames build --prune}.` });
}

function comparePlanned({ plan, exchange, exchangeFile, isUnreadable, isTheirs }: Planned): Finding[] {
  const { url, state, text } = exchangeFile;
  const isThere = state === 'found' && readEarlier(text) !== null;
  if (!exchange) return [...compareHtml(plan), ...(isThere ? [orphanFinding(url)] : [])];
  // A file from before there were marks is not stale for lacking one.
  const wanted = text.includes(OWN_MARK) ? exchange.text : exchange.text.replace(`${OWN_MARK}\n`, '');
  const isCurrent = withOneSpelling(text, plan.job.url) === withOneSpelling(wanted, plan.job.url);
  return [
    ...compareHtml(plan),
    ...(isUnreadable || isTheirs || isCurrent ? [] : compareFile(url, '.ax.md', isThere ? text : null, wanted)),
  ];
}

/** A page that is behind a sign-in or gone may have left its text behind. */
async function leakOf({ url, pageFile: { status, state } }: Deployment, { getFile }: Site): Promise<Finding | null> {
  if (status !== 401 && status !== 403 && state !== 'absent') return null;
  const file = decode(await getFile(exchangeUrlFor(url, url), 'exchange'));
  if (!readEarlier(file.text)?.manifest) return null;
  const message = say`The page answers ${String(status)}, but its .ax.md is public.`;
  const fix = say`Take the .ax.md down, with its sitemap and {llms.txt} lines, or put it behind the same sign-in.`;
  return finding('text-exposed', { url: file.url, message, fix, widens: true });
}

export async function checkPage(deployment: Deployment, report: Report, site: Site): Promise<Examined> {
  const examined = await examinePage(deployment, site, 'check', deployment.exchange);
  const { outcome, planned } = examined;
  const { page } = deployment;
  const leak = await leakOf(deployment, site);
  if (leak) outcome.findings.push(leak);
  // What a page that the config skips declares by itself is still public.
  const declaresAnyway = outcome.skipped === 'skipped by the config' && page && hasAmesMarkup(page.outline);
  if (leak || (outcome.skipped && !declaresAnyway)) return examined;
  if (planned) outcome.findings.push(...comparePlanned(planned));
  const found = reportFindings(await withSignals(report, deployment, site.getFile, { site: site.signals }));
  // One `Disallow` is one note.
  const isSaid = (rule: string): boolean => rule === 'permitted-but-blocked' && planned?.plan.heldBack === 'robots';
  outcome.findings.push(...found.filter(({ rule }) => (page && !isSaid(rule)) || rule === 'unread'));
  outcome.usesAmes = report.usesAmes;
  return examined;
}
