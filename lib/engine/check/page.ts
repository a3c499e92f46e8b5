// What the config calls for on a page. A build needs no more than this, and a check starts from it.

import { canonicalUrl } from '../ames/head';
import { underOrigin } from '../ames/urls';
import type { GetFile } from '../gather/download';
import type { Gathered } from '../gather/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import type { Severity } from '../rules/kinds';
import { readRefusals } from '../signals/refusals';
import type { SiteSignals } from '../signals/site-signals';
import { evidenceOf, headOf } from '../signals/site-signals';
import { say } from '../words/message';
import { pathOnSite } from '../write/addresses';
import type { Config } from '../write/config';
import type { Earlier } from '../write/earlier';
import type { PlanJob } from '../write/plan';
import { settingsFor } from '../write/settings';
import type { SiteContent } from '../write/site-content';
import { bindingDefault } from '../write/site-file';
import type { Mode } from '../write/widening';
import type { SkipCause } from './not-a-page';
import { whyNotAPage } from './not-a-page';
import type { Planned } from './planned';
import { planGathered } from './planned';
import type { Fingerprints } from './repeats';
import { fingerprintsOf } from './repeats';
import { located } from './report-findings';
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
