// What Create works out once for a page, before any choice is made.

import { NOTHING_GRANTED } from '../ames/policy';
import { inlineStatement } from '../ames/snippets';
import { handWrittenKeys, readEarlier } from '../write/earlier';
import { readMetadata } from '../write/metadata';
import { siteDefaultIn } from '../write/site-file';
import { type Draft, withDraft } from './draft';
import { findHiddenText, type HiddenText } from './hidden-text';
import { Selectors } from './selectors';
import { addressOf, parseServed, type Served, siteFileText } from './served';
import type { KeptRules } from './sites';
import { startRules } from './start';
import type { TabReading } from './tab-reading';

export interface PageFacts {
  /** The page's live address, as its exceptions are matched. */
  address: string;
  siteFile: 'found' | 'absent' | 'unknown';
  /** What the site file says, or else nothing permitted. */
  siteDefault: string;
  isDynamic: boolean;
  hasHandWritten: boolean;
  hasImage: boolean;
  /** Null where the tab did not answer. */
  hidden: HiddenText | null;
}

export interface Opened {
  facts: PageFacts;
  /** The rules that say what is live. */
  start: KeptRules;
  /** The stored rules or else those, with this page's draft in them. */
  rules: KeptRules;
}

export interface Remembered {
  rules?: KeptRules | null;
  draft?: Draft | null;
}

export function openPage(served: Served, { rules, draft }: Remembered = {}, tab: TabReading | null = null): Opened {
  const page = parseServed(served);
  const selectors = new Selectors(page, served.url);
  const address = addressOf(served, page);
  const start = startRules(served, selectors);
  const manifest = readEarlier(served.sources.exchange)?.manifest;
  const siteText = siteFileText(served);
  const siteDefault = siteDefaultIn(siteText ?? '', start.site);
  return {
    start,
    rules: draft ? withDraft(rules ?? start, draft, { selectors, address, isNew: !rules }) : (rules ?? start),
    facts: {
      address,
      siteFile: siteText === null ? 'unknown' : siteText ? 'found' : 'absent',
      siteDefault: siteDefault ? inlineStatement(siteDefault) : NOTHING_GRANTED,
      isDynamic: manifest?.dynamicDom ?? false,
      hasHandWritten: Boolean(manifest && (handWrittenKeys(manifest).length || manifest.fields.locale)),
      hasImage: readMetadata(page, address).image !== null,
      hidden: tab && findHiddenText(selectors, tab.texts),
    },
  };
}
