import type { Container } from '../ames/outline';
import { type Answer, isTuple, type Layer, type Policy, readTuple, type Stated } from '../ames/policy';
import type { SiteDeclaration } from './site-declaration';

export interface PageAnswer extends Answer {
  layer: 'page' | 'site' | null;
}

export interface ZoneAnswer {
  policy: Policy;
  layer: Layer | null;
  /** Why the container's `data-ames-policy` is void, if it is. */
  voided: 'malformed' | 'no-page-tuple' | null;
}

export const UNKNOWN_ANSWER: PageAnswer = { policy: 'unknown', terms: null, layer: null };

export function resolvePage(page: Stated | null, site: Pick<SiteDeclaration, 'state' | 'stated'>): PageAnswer {
  if (page) return { ...page, layer: 'page' };
  if (site.stated) return { ...site.stated, layer: 'site' };
  if (site.state === 'unknown' || site.state === 'pending') return UNKNOWN_ANSWER;
  return { policy: 'none', terms: null, layer: null };
}

/** Nothing inherits: a zone has its own override, or else the page's answer. */
export function resolveZone({ override }: Pick<Container, 'override'>, page: PageAnswer): ZoneAnswer {
  const { policy, layer } = page;
  if (override === null) return { policy, layer, voided: null };
  if (page.layer !== 'page' || !isTuple(page.policy)) return { policy, layer, voided: 'no-page-tuple' };
  const tuple = readTuple(override);
  return tuple ? { policy: tuple, layer: 'zone', voided: null } : { policy, layer, voided: 'malformed' };
}
