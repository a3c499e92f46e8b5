// What a site's config says of one page.

import wildcardMatch from 'wildcard-match';
import { isTuple, NOTHING_GRANTED, type Stated, stricterOf, type Tuple, widenedUses } from '../ames/policy';
import { barePath } from '../ames/urls';
import { readStatement } from '../ames/values';
import { pathOnSite } from './addresses';
import type { Config, PageEntry, ZoneEntry } from './config';

export interface Settings extends Omit<PageEntry, 'match' | 'policy'> {
  stated: Stated;
  publisher: string;
  zones: ZoneEntry[];
  omit: string[];
  /** Set when an entry of `pages` asks for a translation, which then overrules a paywall. */
  asksForText: boolean;
  /** The `match` patterns that this page answers to. */
  patterns: string[];
}

export const statedIn = (policy: string): Stated => readStatement(policy) ?? { policy: NOTHING_GRANTED, terms: null };

/** `/guide/`, `/guide` and `/guide/index.html` are one page, as are `/faq.html` and `/faq`. */
function spellingsOf(path: string): string[] {
  const bare = barePath(path);
  return path.endsWith('/') ? [path, `${path}index.html`, bare || '/'] : [path, bare || '/'];
}

const globs = new Map<string, RegExp>();

function isMatch(pattern: string, path: string, query: string): boolean {
  const spellings = spellingsOf(path);
  if (spellings.includes(pattern) || pattern === path + query) return true;
  const glob = globs.get(pattern) ?? wildcardMatch(pattern, '/').regexp;
  globs.set(pattern, glob);
  return spellings.some((spelling) => glob.test(spelling));
}

/** A site-wide zone must not hand back what a stricter page withholds. */
export function cappedBy(zones: ZoneEntry[], page: Tuple): ZoneEntry[] {
  return zones.map((zone) => (isTuple(zone.policy) ? { ...zone, policy: stricterOf(zone.policy, page) } : zone));
}

/** A list adds to the site's, so that no restriction is lost by leaving it out. An empty list clears it. */
function applyEntry(base: Settings, { match: _match, policy, zones, omit, ...rest }: PageEntry): Settings {
  const stated = policy ? statedIn(policy) : base.stated;
  const isStricter = widenedUses(stated.policy, base.stated.policy).length > 0;
  const inherited = isStricter && isTuple(stated.policy) ? cappedBy(base.zones, stated.policy) : base.zones;
  const kept = inherited.filter(({ select }) => !zones?.some((zone) => zone.select === select));
  const changed = zones?.map((zone) => ({ ...inherited.find(({ select }) => select === zone.select), ...zone })) ?? [];
  return {
    ...base,
    ...rest,
    stated,
    zones: zones?.length === 0 ? [] : [...kept, ...changed],
    omit: omit?.length === 0 ? [] : [...new Set([...base.omit, ...(omit ?? [])])],
    asksForText: rest.publish ? rest.publish === 'translation' : base.asksForText,
  };
}

export function settingsFor(config: Config, url: string): Settings {
  const { publisher, content, zones = [], omit = [], publish, dynamicDom, keepHandWritten, imageType } = config;
  const stated = statedIn(config.policy);
  const [path, query] = [pathOnSite(url, config.site), new URL(url).search];
  const patterns: string[] = [];
  const shared = { publisher, content, zones, omit, publish, dynamicDom, keepHandWritten, imageType };
  let settings: Settings = { ...shared, stated, asksForText: false, patterns };
  for (const entry of config.pages ?? []) {
    const matching = [entry.match].flat().filter((pattern) => isMatch(pattern, path, query));
    patterns.push(...matching);
    if (matching.length) settings = applyEntry(settings, entry);
  }
  return settings;
}
