// Checks pages as a server gives them, and against a site's rules where there are any.
import type { GetFile } from '../gather/download';
import type { ParsedPage } from '../parse/page';
import { reportWithSignals } from '../report/inspect';
import type { Deployment } from '../resolve/deployment';
import { writePage } from '../write/page';
import { type Settings, settingsFor } from '../write/settings';
import { siteDefaultIn, writeSiteFile } from '../write/site-file';
import type { SiteRules } from '../write/site-rules';
import { compareFile, compareWithWritten } from './against-rules';
import type { Issue } from './issue';
import type { SkipCause } from './not-a-page';
import { noAmes, reportIssues } from './report-issues';
import { type Entry, Tally } from './tally';
import { unusedRules, usedRules } from './unused-rules';
import { wideningIssue, writerIssues } from './writer-issues';

/** The address that a served file has on the live site. */
function onSite(url: string, { site }: SiteRules): string {
  const { pathname, search } = new URL(url);
  return new URL(site).origin + pathname + search;
}

function compareSiteFile({ siteFile }: Deployment, rules: SiteRules): Issue[] {
  const written = siteFile.state === 'unknown' ? null : writeSiteFile(rules, siteFile.text, false);
  if (!written) return [];
  const { url, state, text } = siteFile;
  return [
    ...written.widenings.map((widening) => wideningIssue(widening, { url }, 'check')),
    ...compareFile(url, 'ames-ai.txt', state === 'found' ? text : null, written.text),
  ];
}

export class LiveCheck {
  readonly tally: Tally;
  readonly skipped: Partial<Record<SkipCause, number>> = {};
  pages = 0;
  /** How many of the pages could be read. */
  read = 0;
  private declares = false;
  private readonly used = new Set<string>();

  constructor(private readonly rules: SiteRules | null) {
    this.tally = new Tally(rules?.rules);
  }

  async add(deployment: Deployment, getFile: GetFile): Promise<void> {
    const { url, page } = deployment;
    const { rules, tally } = this;
    const settings = rules && settingsFor(rules, onSite(url, rules));
    for (const pattern of settings?.patterns ?? []) this.used.add(pattern);
    if (settings?.publish === 'skip') {
      this.skipped['skipped by the rules'] = (this.skipped['skipped by the rules'] ?? 0) + 1;
      return;
    }
    const report = await reportWithSignals(deployment, getFile);
    this.pages++;
    if (page) this.read++;
    this.declares ||= report.usesAmes;
    for (const found of reportIssues(report)) tally.add(found, url);
    if (!page || !rules || !settings) return;
    for (const found of this.compare(deployment, page, rules, settings)) tally.add(found, url);
    for (const found of compareSiteFile(deployment, rules)) tally.add(found);
  }

  addUnusedRules(rulesName: string): void {
    if (this.rules && this.read === this.pages)
      for (const found of unusedRules(this.rules, this.used, rulesName)) this.tally.add(found);
  }

  finish(url: string): Entry[] {
    if (this.read && !this.declares) this.tally.add(noAmes(url));
    return this.tally.entries();
  }

  private compare(
    { url, linked, siteFile }: Deployment,
    page: ParsedPage,
    rules: SiteRules,
    settings: Settings,
  ): Issue[] {
    const present = linked?.file.state === 'found' ? linked.file.text : null;
    const written = writePage({
      page,
      url: onSite(url, rules),
      rules,
      settings,
      earlier: present ?? '',
      linkedUrl: linked?.link.url.replace(new URL(url).origin, new URL(rules.site).origin),
      siteDefault: siteDefaultIn(siteFile.text, rules.site),
    });
    for (const rule of usedRules(settings, written)) this.used.add(rule);
    const compared = linked?.file.state === 'unknown' ? { ...written, exchange: null } : written;
    return [...writerIssues(page, written, url, 'check'), ...compareWithWritten(page, compared, url, present)];
  }
}
