import { hostOf, liveUrl } from '../ames/urls';
import { parseRules, RulesError, type SiteRules } from '../write/site-rules';
import { covers } from './sites';

export type Imported = { rules: SiteRules } | { faults: string[] };

function adviceFor(site: string, address: string): string {
  const host = hostOf(site);
  const asCopy = liveUrl(address, { origin: new URL(address).origin, host });
  if (covers(site, asCopy)) return `If this is a copy of that site, enter ${host} under Tools, and import again.`;
  return 'Import it on a page under that address, or change site in the file.';
}

/** Reads an `ames.config.json` for the site of the page at `address`. */
export function importRules(text: string, address: string): Imported {
  try {
    const rules = parseRules(text);
    if (covers(rules.site, address)) return { rules };
    return { faults: [`site is ${rules.site}, and this page is not part of it. ${adviceFor(rules.site, address)}`] };
  } catch (error) {
    if (error instanceof RulesError) return { faults: error.message.split('\n') };
    throw error;
  }
}
