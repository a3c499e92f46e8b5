// Whether a page is right. A folder and a crawl both gather its files, and then come here.

import { hasAmesMarkup } from '../ames/head';
import { isSamePage, isWebUrl } from '../ames/urls';
import type { TextFile } from '../gather/decode';
import { decode, onlyIfText } from '../gather/decode';
import type { GetFile } from '../gather/download';
import type { Gathered } from '../gather/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import type { Report } from '../report/report';
import { withSignals } from '../report/surroundings';
import type { Deployment } from '../resolve/deployment';
import type { FindingFile } from '../rules/kinds';
import { say } from '../words/message';
import { exchangeUrlFor, isUnder, pathOnSite } from '../write/addresses';
import type { Config } from '../write/config';
import type { Earlier } from '../write/earlier';
import { readEarlier } from '../write/earlier';
import type { WrittenExchange } from '../write/exchange';
import { writeExchange } from '../write/exchange';
import { readMetadata } from '../write/metadata';
import type { Plan, PlanJob } from '../write/plan';
import { planPage } from '../write/plan';
import { settingsFor } from '../write/settings';
import { bindingDefault } from '../write/site-file';
import type { Mode } from '../write/widening';
import { wideningFinding } from '../write/widening';
import { compareFile, compareHtml } from './against-config';
import type { SkipCause } from './not-a-page';
import { whyNotAPage } from './not-a-page';

export interface Site {
  /** Its address in production. */
  address: string;
  config: Config | null;
  getFile: GetFile;
}

export interface PageOutcome {
  url: string;
  skipped: SkipCause | null;
  isRead: boolean;
  usesAmes: boolean;
  findings: Finding[];
  /** The config's selectors and patterns that it matches. */
  used: string[];
}

export interface Planned {
  plan: Plan;
  exchange: WrittenExchange | null;
  /** What is at the address of the page's `.ax.md` today. */
  exchangeFile: TextFile;
}

const UNREAD_RULES = ['page-unreadable', 'page-substituted', 'site-unreadable', 'exchange-unreadable'];
const UNREAD_FIX = say`Make it readable to an anonymous visitor. For a staging site, pass its sign-in with {--header}.`;

/** The same path and query under another address's origin. */
function movedTo(origin: string, url: string): string {
  const { pathname, search } = new URL(url);
  return new URL(origin).origin + pathname + search;
}

/** A page keeps the address that it links, unless that is off the site or belongs to another page. */
function keptExchange({ url, exchangeFile }: Gathered, earlier: Earlier | null, site: string): string | null {
  if (!exchangeFile || !isWebUrl(exchangeFile.link.url)) return null;
  const { link } = exchangeFile;
  const linked = new URL(link.url).origin === new URL(url).origin ? movedTo(site, link.url) : link.url;
  const owner = earlier?.manifest?.fields.canonical_url;
  const isAnothers =
    typeof owner === 'string' && isWebUrl(owner) && exchangeUrlFor(owner, owner) === linked && !isSamePage(owner, url);
  return isUnder(linked, site) && !isAnothers ? linked : null;
}

async function planGathered(gathered: Gathered, job: PlanJob, site: Site, parsed: Earlier | null): Promise<Planned> {
  const linkedEarlier = parsed ?? readEarlier(gathered.exchangeFile?.text ?? '');
  const exchangeUrl = keptExchange(gathered, linkedEarlier, site.address);
  let exchangeFile: TextFile | null = exchangeUrl ? gathered.exchangeFile : null;
  let earlier = linkedEarlier;
  if (!exchangeFile) {
    // A generator may have written the page anew, and left the `.ax.md` beside it.
    const beside = exchangeUrlFor(job.url, readMetadata(job.page, job.url).canonical);
    exchangeFile = onlyIfText(decode(await site.getFile(movedTo(gathered.url, beside), 'exchange')));
    earlier = readEarlier(exchangeFile.text) ?? linkedEarlier;
  }
  const plan = planPage({ ...job, earlier, exchangeUrl });
  return { plan, exchange: writeExchange(plan), exchangeFile };
}

/** What the config calls for on one page. `parsed` is the `.ax.md` that it links, if that has been read already. */
export async function examinePage(
  gathered: Gathered,
  site: Site,
  mode: Mode,
  parsed: Earlier | null = null,
): Promise<{ outcome: PageOutcome; planned: Planned | null }> {
  const { page } = gathered;
  const { config } = site;
  const url = movedTo(site.address, gathered.url);
  const settings = config && settingsFor(config, url);
  const skipped =
    settings?.publish === 'skip' ? 'skipped by the config' : whyNotAPage(pathOnSite(url, site.address), gathered);
  const used = [...(settings?.patterns ?? [])];
  const outcome: PageOutcome = {
    url: gathered.url,
    skipped,
    isRead: page !== null,
    usesAmes: false,
    findings: [],
    used,
  };
  if (!page || !config || !settings || skipped) return { outcome, planned: null };

  const siteDefault = bindingDefault(config, gathered.siteFile.text);
  const planned = await planGathered(
    gathered,
    { page, url, settings, siteDefault, widen: mode === 'widen' },
    site,
    parsed,
  );
  const { plan, exchange, exchangeFile } = planned;
  for (const [selector, found] of plan.selection.found) if (found.length) used.push(selector);
  const findings = [
    ...plan.widenings.map((widening) => wideningFinding(widening, mode, page)),
    ...plan.findings,
    ...(exchange?.findings ?? []),
  ];
  outcome.findings = located(findings, { site: gathered.siteFile.url, exchange: exchangeFile.url });
  return { outcome, planned };
}

function located(findings: Finding[], urls: Partial<Record<FindingFile, string>>): Finding[] {
  return findings.map((found) => ({ url: urls[found.file], ...found }));
}

/** An inspection's findings, where what could not be read is always an error. */
export function reportFindings({ files, findings: own, layers, policy }: Report): Finding[] {
  const findings = own.map((found) => {
    if (!UNREAD_RULES.includes(found.rule)) return found;
    const { message, fix } = found.parts;
    return finding('unread', { file: found.file, message, fix: files.page.status === 200 ? fix : UNREAD_FIX });
  });
  const unknown = (['page', 'exchange', 'site'] as const).find((file) => layers[file].state === 'unknown');
  if (unknown && !findings.some(({ rule }) => rule === 'unread')) {
    const fix = say`Make it smaller or simpler.`;
    findings.push(finding('unread', { file: unknown, message: [layers[unknown].reason], fix }));
  }
  if (policy === 'none') {
    const message = say`Agents are told nothing about this page.`;
    findings.push(finding('no-declaration', { message, fix: say`Give it a policy tag, or publish a site file.` }));
  }
  return located(findings, { site: files.site.url, exchange: files.exchange?.url });
}

function comparePlanned({ plan, exchange, exchangeFile }: Planned): Finding[] {
  const { url, state, text } = exchangeFile;
  const isComparable = exchange && state !== 'unknown' && plan.job.earlier?.manifest !== null;
  const ofExchange = isComparable ? compareFile(url, '.ax.md', state === 'found' ? text : null, exchange.text) : [];
  return [...compareHtml(plan), ...ofExchange];
}

export async function checkPage(
  deployment: Deployment,
  report: Report,
  site: Site,
): Promise<{ outcome: PageOutcome; planned: Planned | null }> {
  const { outcome, planned } = await examinePage(deployment, site, 'check', deployment.exchange);
  const { page } = deployment;
  // What a page that the config skips declares by itself is still public.
  const declaresAnyway = outcome.skipped === 'skipped by the config' && page && hasAmesMarkup(page.outline);
  if (outcome.skipped && !declaresAnyway) return { outcome, planned };
  if (planned) outcome.findings.push(...comparePlanned(planned));
  const found = reportFindings(await withSignals(report, deployment, site.getFile));
  outcome.findings.push(...found.filter(({ rule }) => page || rule === 'unread'));
  outcome.usesAmes = report.usesAmes;
  return { outcome, planned };
}
