// Which of the stored sets of rules is a page's.
import { hostOf, liveUrl, type Staging } from '../ames/urls';
import { decodePath, isUnder, rootOf } from '../write/addresses';
import type { PageRule, SiteRules } from '../write/site-rules';
import { merged } from './scope';

/** Rules as Create keeps them. Edits carry the extra field along, and no exported file has it. */
export interface KeptRules extends SiteRules {
  /** The one deployed page that they were read from, until the user says that they suit every page. */
  startedFrom?: string;
}

/** Each site's rules, by the site's address. */
export type Sites = Record<string, KeptRules>;

/** Two ports of one host are two sites. */
export function covers(site: string, url: string): boolean {
  return isUnder(url, site) && new URL(site).port === new URL(url).port;
}

function innermost(sites: Sites, url: string): SiteRules | undefined {
  const roots = Object.keys(sites).filter((root) => covers(root, url));
  const depthOf = (root: string): number => new URL(root).pathname.length;
  return sites[roots.sort((a, b) => depthOf(b) - depthOf(a))[0] ?? ''];
}

/** What was chosen before an origin was treated as its production host carries over. */
export function rulesAt(sites: Sites, url: string, staging: Staging | null): KeptRules | null {
  const own = innermost(sites, liveUrl(url, staging));
  const unstaged = innermost(sites, url);
  if (own || !unstaged) return own ?? null;
  const site = liveUrl(unstaged.site, staging).replace(/\/$/, '');
  return { ...unstaged, site, publisher: unstaged.publisher === hostOf(url) ? hostOf(site) : unstaged.publisher };
}

/** `next` takes the place of `present` for a page. The rules of a site around it stay. */
export function withSite(sites: Sites, present: SiteRules, next: SiteRules): Sites {
  const { [rootOf(present.site)]: _present, ...others } = sites;
  const isInside = covers(present.site, next.site) && !covers(next.site, present.site);
  return { ...(isInside ? sites : others), [rootOf(next.site)]: next };
}

/** The same rules under another base path. Exceptions keep their pages, and those outside it go. */
export function movedTo(rules: SiteRules, site: string): SiteRules {
  const baseOf = (address: string): string => decodePath(new URL(rootOf(address)).pathname).slice(0, -1);
  const [before, after] = [baseOf(rules.site), baseOf(site)];
  const moved = (pattern: string): string[] => {
    if (/^\/?\*\*/.test(pattern)) return [pattern];
    return `${before}${pattern}/`.startsWith(`${after}/`) ? [(before + pattern).slice(after.length) || '/'] : [];
  };
  const pages = rules.pages?.flatMap((entry): PageRule[] => {
    const [first, ...rest] = [entry.match].flat().flatMap(moved);
    return first ? [{ ...entry, match: rest.length ? [first, ...rest] : first }] : [];
  });
  return merged(rules, { site, pages });
}

/** The addresses at which the site of a page could start, but for those that have other rules. */
export function possibleSites(sites: Sites, { site }: SiteRules, url: string): string[] {
  const steps = new URL(url).pathname.split('/').slice(0, -1);
  const addresses = steps.map((_, at) => new URL(site).origin + steps.slice(0, at + 1).join('/'));
  return [site, ...addresses.filter((address) => rootOf(address) !== rootOf(site) && !sites[rootOf(address)])];
}
