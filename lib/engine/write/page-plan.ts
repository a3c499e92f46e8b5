// What a page should declare: its settings applied to it, and held back by what it declares already.
import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { intendedOverride, isTuple, NOTHING_GRANTED, type Stated, stricterOf, type Tuple } from '../ames/policy';
import type { ParsedPage } from '../parse/page';
import { suggestContentZone } from './content-zone';
import { type Declared, declaredForPage, isWider, notWiderThan } from './declared';
import type { Earlier } from './earlier';
import { markedPolicies } from './marked';
import type { Selection } from './selection';
import type { Settings } from './settings';
import type { Widening } from './widening';
import { nameZones } from './zone-names';
import { type ZonePolicyJob, zonePolicies } from './zone-policies';

export interface PlanJob {
  page: ParsedPage;
  settings: Settings;
  selection: Selection;
  earlier: Earlier | null;
  /** What the site file says of a page with no tag, unless the rules show that the publisher knows. */
  siteDefault: Stated | null;
  widen: boolean;
  /** Called only where the main content has to be guessed. */
  letters(): number[];
  /** False where there will be no `.ax.md`, so that the main content needs no name. */
  needsContent: boolean;
}

export interface PagePlan {
  stated: Stated;
  /** With the names and policies that they should have. */
  containers: Container[];
  content: number[];
  contentNames: string[];
  widenings: Widening[];
}

/** What the rules select, or else what the earlier manifest names, or else a guess. */
function contentZones({ page, settings, selection, earlier, letters }: PlanJob): Set<number> {
  if (selection.content.size) return selection.content;
  const { containers } = page.outline;
  const names = settings.content ? [] : (earlier?.manifest?.contentZones ?? []);
  const named = containers.flatMap(({ name }, zone) => (names.includes(name) ? zone : []));
  // A tag's name that many containers share says nothing about which was meant.
  const isClear = named.length <= names.length || named.every((zone) => containers[zone]?.label);
  if (named.length && isClear) return new Set(named);
  const suggested = suggestContentZone(containers, letters());
  return new Set(suggested === NO_ZONE ? [] : [suggested]);
}

function strictestOf(declared: Declared[]): ZonePolicyJob['declaredAround'] {
  const tuples = declared.map(({ stated }) => (isTuple(stated.policy) ? stated.policy : NOTHING_GRANTED));
  return declared[0] ? { policy: tuples.reduce(stricterOf), source: declared[0].source } : null;
}

/** Under own terms no zone has a policy, so whatever a zone withholds today would be lost. */
function voidedByTerms(containers: Container[]): Widening[] {
  return containers.flatMap(({ name, override, parent }, zone): Widening[] => {
    const declared = intendedOverride(override);
    if (!declared || declared === '1/1/1/1' || override === containers[parent]?.override) return [];
    return [{ scope: zone, name, declared, wanted: 'custom', source: 'page', isRuled: false }];
  });
}

export function planPage(job: PlanJob): PagePlan {
  const { page, settings, selection, earlier, widen } = job;
  const wanted = settings.stated;
  const declared = declaredForPage(page, earlier, job.siteDefault);
  const voided = isTuple(wanted.policy) ? [] : voidedByTerms(page.outline.containers);
  const stricter = declared.filter(
    ({ stated }) => isWider(wanted, stated) || (voided.length > 0 && isTuple(stated.policy)),
  );
  const limits = stricter.map((one) => one.stated);
  const stated = widen ? wanted : notWiderThan(voided.length ? (limits[0] ?? wanted) : wanted, limits);
  const widenings = stricter
    .filter((one, index) => one.stated.policy !== limits[index - 1]?.policy)
    .map(
      ({ stated: { policy }, source }): Widening => ({
        scope: 'page',
        declared: policy,
        wanted: wanted.policy,
        source,
        isRuled: true,
      }),
    );

  const content = job.needsContent ? contentZones(job) : new Set<number>();
  const { containers, contentNames } = nameZones(page.outline.containers, selection.names, content);
  const plan = { stated, content: [...content], contentNames };
  const { policy } = stated;
  // Under own terms a zone's policy does not count, and one that is there is not ours to remove.
  if (!isTuple(policy))
    return {
      ...plan,
      widenings: [...widenings, ...voided],
      containers: widen ? containers.map((zone) => ({ ...zone, override: null })) : containers,
    };

  // A zone's rule must not hand back what the page was tightened to withhold.
  const cap = (ruled: Tuple): Tuple => (stricter.length && !widen ? stricterOf(ruled, policy) : ruled);
  const ruled = new Map([...selection.policies].map(([zone, tuple]) => [zone, cap(tuple)]));
  const zoneJob: ZonePolicyJob = {
    containers,
    page: policy,
    ruled,
    marked: [],
    declaredAround: strictestOf(declared),
    widen,
  };
  const unmarked = zonePolicies(zoneJob);
  const marked = earlier ? markedPolicies(page, unmarked.containers, policy, earlier) : [];
  const zones = marked.length ? zonePolicies({ ...zoneJob, marked }) : unmarked;
  for (const { zone, ...widening } of zones.widenings)
    widenings.push({ ...widening, scope: zone, name: containers[zone]?.name });
  return { ...plan, widenings, containers: zones.containers };
}
