// What a site's config says of one page.

import type { Stated, Tuple } from '../ames/policy';
import { isTuple, NOTHING_GRANTED, stricterOf, widenedUses } from '../ames/policy';
import { barePath, isWebUrl } from '../ames/urls';
import { pathOnSite } from './addresses';
import type { Config, PageEntry, Publish, ZoneEntry } from './config';
import { notWiderThan } from './declared';
import { matchOf, namesFolderOf } from './matching';
import { restricts, statedIn, tightens } from './restrictions';

export interface Settings extends Omit<PageEntry, 'match' | 'policy'> {
  stated: Stated;
  publisher: string;
  zones: ZoneEntry[];
  omit: string[];
  /** Set when an entry of `pages` asks for its text, which nothing then holds back. */
  asksForText: boolean;
  /** The patterns that it answers to, each with the index of its entry. */
  matched: { entry: number; pattern: string }[];
  /** Set when an entry that holds something back names it. */
  isRestricted: boolean;
  /** A restriction's pattern that names a folder above this page, and so misses it. */
  missedBy?: string | undefined;
}

/** The least that is published comes last. */
const BY_RESTRAINT: (Publish | undefined)[] = [undefined, 'translation', 'manifest', 'head'];

/** A site-wide zone must not hand back what a stricter page withholds. */
export function cappedBy(zones: ZoneEntry[], page: Tuple): ZoneEntry[] {
  return zones.map((zone) => (isTuple(zone.policy) ? { ...zone, policy: stricterOf(zone.policy, page) } : zone));
}

function zonesUnder(base: Settings, { policy }: Stated): ZoneEntry[] {
  const isStricter = isTuple(policy) && widenedUses(policy, base.stated.policy).length > 0;
  return isStricter ? cappedBy(base.zones, policy) : base.zones;
}

/** A zone with the same selector changes only the fields that it gives. */
function withZones(inherited: ZoneEntry[], zones: ZoneEntry[]): ZoneEntry[] {
  const changed = inherited.map((zone) => {
    const changes = zones.filter(({ select }) => select === zone.select);
    const policies = changes.map(({ policy }) => policy).filter(isTuple);
    const policy = policies.length ? policies.reduce(stricterOf) : zone.policy;
    return { ...Object.assign({}, zone, ...changes), policy };
  });
  return [...changed, ...zones.filter(({ select }) => !inherited.some((zone) => zone.select === select))];
}

/** A list adds to the site's, so that no restriction is lost by leaving it out. An empty list clears it. */
function applyEntry(base: Settings, { match: _match, policy, zones, omit, ...rest }: PageEntry): Settings {
  const stated = policy ? statedIn(policy) : base.stated;
  return {
    ...base,
    ...rest,
    stated,
    publish: rest.publish ?? base.publish,
    zones: zones?.length === 0 ? [] : withZones(zonesUnder(base, stated), zones ?? []),
    omit: omit?.length === 0 ? [] : [...new Set([...base.omit, ...(omit ?? [])])],
    asksForText: rest.publish ? rest.publish === 'translation' : base.asksForText,
  };
}

type Limits = Pick<PageEntry, 'zones' | 'omit' | 'publish'> & { stated: Stated | null };

/** Takes only what holds something back. */
function restrictedBy(base: Settings, { stated: limit, zones = [], omit = [], publish }: Limits): Settings {
  // Own terms permit nothing under AMES, so digits must not take their place.
  const mayReplace = limit && (isTuple(base.stated.policy) || limit.policy === NOTHING_GRANTED);
  const stated = mayReplace ? notWiderThan(base.stated, [limit]) : base.stated;
  const restrictions = zones.filter(({ policy }) => policy).map((zone) => ({ ...zone, widen: false }));
  // A page that is left as it is would have the site's default, which may permit more.
  const asked = publish === 'skip' ? 'head' : publish;
  const holdsMore =
    base.publish !== 'skip' && BY_RESTRAINT.indexOf(asked) > Math.max(1, BY_RESTRAINT.indexOf(base.publish));
  return {
    ...base,
    stated,
    zones: [
      ...zonesUnder(base, stated),
      ...(isTuple(stated.policy) ? cappedBy(restrictions, stated.policy) : restrictions),
    ],
    omit: [...new Set([...base.omit, ...omit])],
    ...(holdsMore && { publish: asked, asksForText: false }),
  };
}

function settingsAt(config: Config, url: string): Settings {
  const {
    $schema: _schema,
    site,
    folder: _folder,
    policy,
    sitePolicy: _default,
    pages = [],
    rules: _rules,
    ...own
  } = config;
  const [path, query] = [pathOnSite(url, site), new URL(url).search];
  const { zones = [], omit = [] } = own;
  let settings: Settings = {
    ...own,
    zones,
    omit,
    stated: statedIn(policy),
    asksForText: false,
    matched: [],
    isRestricted: false,
  };
  for (const [index, entry] of pages.entries()) {
    const matches = [entry.match].flat().map((pattern) => ({ pattern, match: matchOf(pattern, path, query) }));
    const isExact = matches.some(({ match }) => match === 'exact');
    const isRestriction = matches.some(({ match }) => match) && restricts(config, entry);
    if (!isExact && !isRestriction) continue;
    const stated = entry.policy ? statedIn(entry.policy) : null;
    settings = isExact ? applyEntry(settings, entry) : restrictedBy(settings, { ...entry, stated });
    // A page cannot be both left as it is and given a stricter policy.
    if (settings.publish === 'skip' && tightens(config, entry)) settings.publish = 'head';
    settings.isRestricted ||= isRestriction;
    for (const { pattern, match } of matches) if (match) settings.matched.push({ entry: index, pattern });
  }
  if (settings.isRestricted) return settings;
  const isSpokenOf = (folder: string): boolean =>
    settings.matched.some(({ pattern }) => pattern.startsWith(barePath(folder)));
  const missing = pages.flatMap((entry) => {
    const folders = [entry.match].flat().filter((pattern) => namesFolderOf(pattern, path) && !isSpokenOf(pattern));
    return folders.length && tightens(config, entry) ? folders : [];
  });
  return { ...settings, missedBy: missing[0] };
}

/** A page also takes the restrictions of the address that it names as its canonical one. */
export function settingsFor(config: Config, url: string, canonical: string | null = null): Settings {
  const own = settingsAt(config, url);
  if (!canonical || canonical === url || !config.pages || !isWebUrl(canonical)) return own;
  const other = settingsAt(config, canonical);
  const further = other.matched.filter(({ entry }) => !own.matched.some((match) => match.entry === entry));
  if (!other.isRestricted || !further.length) return own;
  return {
    ...restrictedBy(own, other),
    isRestricted: true,
    missedBy: undefined,
    matched: [...own.matched, ...further],
  };
}
