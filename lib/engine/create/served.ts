// What the site serves today, and the one writer run on it.
import { NOTHING_GRANTED } from '../ames/policy';
import { liveUrl, type Staging } from '../ames/urls';
import { type ParsedPage, parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import type { Report, Sources } from '../report/report';
import { readSiteDeclaration } from '../resolve/site-declaration';
import { readMetadata } from '../write/metadata';
import { type WrittenPage, writePage } from '../write/page';
import { type Settings, settingsFor } from '../write/settings';
import { siteDefaultIn, type WrittenSiteFile, writeSiteFile } from '../write/site-file';
import type { SiteRules } from '../write/site-rules';
import type { Widening } from '../write/widening';
import { ownAddress } from './scope';

export interface Served {
  url: string;
  staging: Staging | null;
  files: Report['files'];
  sources: Sources;
}

export function parseServed({ files, sources }: Served): ParsedPage {
  return parsePage(sources.page, true, syntaxOf(files.page.headers['content-type']));
}

/** The page's live address, as its exceptions are matched. */
export function addressOf(served: Served, page: ParsedPage): string {
  const url = liveUrl(served.url, served.staging);
  return ownAddress(url, liveUrl(readMetadata(page, url).canonical, served.staging));
}

/** Empty where the site has none, and null where that is not known. */
export function siteFileText({ url, staging, files, sources }: Served): string | null {
  const { state, content } = readSiteDeclaration({ ...files.site, text: sources.site }, url, staging);
  if (state === 'unknown' || state === 'pending') return null;
  return content ? sources.site : '';
}

export interface Written {
  /** Its text and outline are as served. */
  page: ParsedPage;
  settings: Settings;
  result: WrittenPage;
  site: WrittenSiteFile | null;
  widenings: Widening[];
}

export interface WriteOptions {
  widen?: boolean;
  /** Selectors to leave out beyond the rules' own. */
  omit?: string[];
  /** A parse that nothing else will use, since writing changes its tree. */
  page?: ParsedPage;
}

export function writeServed(served: Served, rules: SiteRules, options: WriteOptions = {}): Written {
  const { widen = false, omit = [], page = parseServed(served) } = options;
  const ruled = settingsFor(rules, addressOf(served, page));
  const settings = { ...ruled, omit: [...ruled.omit, ...omit] };
  const siteText = siteFileText(served);
  const site = siteText === null ? null : writeSiteFile(rules, siteText, widen);
  const result = writePage({
    page,
    url: served.url,
    staging: served.staging,
    // A site file that could not be read may permit nothing, whatever the rules take it to say.
    rules: siteText === null ? { ...rules, sitePolicy: undefined } : rules,
    siteDefault: siteText === null ? { policy: NOTHING_GRANTED, terms: null } : siteDefaultIn(siteText, rules.site),
    settings,
    isSignedIn: served.files.page.signedIn,
    earlier: served.sources.exchange,
    linkedUrl: served.files.exchange?.url,
    widen,
  });
  const pageWidenings = settings.publish === 'skip' ? [] : result.widenings;
  return { page, settings, result, site, widenings: [...(site?.widenings ?? []), ...pageWidenings] };
}
