import { hostOf } from '../ames/urls';
import { parseRules, RulesError, type SiteRules } from '../write/site-rules';
import { covers } from './sites';

export type Imported = { rules: SiteRules } | { faults: string[] };

/** Reads an `ames.config.json` for the site of the page at `address`. */
export function importRules(text: string, address: string): Imported {
  try {
    const rules = parseRules(text);
    if (covers(rules.site, address)) return { rules };
    const isElsewhere = hostOf(rules.site) !== hostOf(address);
    const fix = isElsewhere ? ' If this is a copy of that site, say so under Tools.' : '';
    return { faults: [`site is ${rules.site}, and this page is not part of it.${fix}`] };
  } catch (error) {
    if (error instanceof RulesError) return { faults: error.message.split('\n') };
    throw error;
  }
}
