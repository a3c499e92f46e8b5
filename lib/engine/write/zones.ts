// What each container of a page should say of itself.

import type { Container } from '../ames/outline';
import { readPageDeclaration } from '../ames/page-declaration';
import type { Stated, Tuple } from '../ames/policy';
import { intendedOverride, isTuple, NOTHING_GRANTED, stricterOf, widenedUses } from '../ames/policy';
import type { ParsedPage } from '../parse/page';
import { spanOfElement } from '../parse/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import { resolvePage, resolveZone } from '../resolve/cascade';
import { unprotectedDescendants } from '../resolve/inheritance';
import { itemAt } from '../text/lists';
import { code, counted, from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { Declared } from './declared';
import type { Earlier } from './earlier';
import { markedPolicies } from './marked';
import type { Selection } from './selection';
import type { Widening } from './widening';
import { nameZones } from './zone-names';
import type { ZonePolicyJob } from './zone-policies';
import { zonePolicies } from './zone-policies';

export interface PlannedZones {
  containers: Container[];
  widenings: Widening[];
  findings: Finding[];
}

interface ZoneJob {
  page: ParsedPage;
  selection: Selection;
  stated: Stated;
  /** Set where `stated` is stricter than the settings, because of what is declared. */
  isHeldBack: boolean;
  declared: Declared[];
  earlier: Earlier | null;
  widen: boolean;
}

const MAX_FINDINGS = 100;

function strictestOf(declared: Declared[]): ZonePolicyJob['declaredAround'] {
  const tuples = declared.map(({ stated }) => (isTuple(stated.policy) ? stated.policy : NOTHING_GRANTED));
  return declared[0] ? { policy: tuples.reduce(stricterOf), source: declared[0].source } : null;
}

function strayFindings({ page, selection }: ZoneJob): Finding[] {
  return selection.strays.slice(0, MAX_FINDINGS).map(({ entry, node }) => {
    const message = say`${from.user.name(entry.select)} selects a ${from.page.name(`<${node.tagName}>`)}, which can have no name or policy.`;
    const fix = say`Select a container such as a {<div>} around it.`;
    return finding('not-a-container', { message, fix, at: spanOfElement(node) }, page);
  });
}

export function plannedZones(job: ZoneJob): PlannedZones {
  const { page, selection, earlier, widen } = job;
  const { policy } = job.stated;
  const named = nameZones(page.outline.containers, selection.names);
  const findings = strayFindings(job);
  if (!isTuple(policy)) {
    const message = say`A page under your own terms can have no zone with a policy, so those terms cover all of it.`;
    const fix = say`Give the page four digits, or take the policy from its zones.`;
    if (selection.policies.size) findings.push(finding('translation-incomplete', { message, fix }));
    // A policy that is there does not count under own terms, but is not ours to remove.
    return { containers: widen ? named.map((zone) => ({ ...zone, override: null })) : named, widenings: [], findings };
  }

  // A zone must not hand back what the page was tightened to withhold.
  const cap = (tuple: Tuple): Tuple => (job.isHeldBack ? stricterOf(tuple, policy) : tuple);
  const configured = new Map([...selection.policies].map(([zone, tuple]) => [zone, cap(tuple)]));
  const declaredAround = strictestOf(job.declared);
  const policyJob: ZonePolicyJob = { containers: named, page: policy, configured, marked: [], declaredAround, widen };
  const unmarked = zonePolicies(policyJob);
  const marked = earlier ? markedPolicies(page, unmarked.containers, policy, earlier) : [];
  return { ...(marked.length ? zonePolicies({ ...policyJob, marked }) : unmarked), findings };
}

/** Where the HTML cannot be changed, a valid policy stands. One that agents ignore grants nothing, and still restricts. */
export function zonesAsServed(page: ParsedPage, stated: Stated): PlannedZones {
  const served = page.outline.containers;
  const pageAnswer = resolvePage(readPageDeclaration(page.outline).stated, { state: 'absent', stated: null });
  const findings: Finding[] = [];
  const containers = served.map((container) => {
    const intended = intendedOverride(container.override);
    if (!intended || !resolveZone(container, pageAnswer).voided) return container;
    const override = isTuple(stated.policy) ? stricterOf(intended, stated.policy) : null;
    const message = say`Agents ignore the policy of the ${from.page.name(container.name)} zone in the HTML, so ${code(override ?? stated.policy)} was written for it.`;
    const fix = say`Give the page a valid policy tag with four digits, and the zone four digits too.`;
    if (findings.length < MAX_FINDINGS) findings.push(finding('held-back', { message, fix }));
    return { ...container, override };
  });
  const zones = containers.map((container) => resolveZone(container, { ...stated, layer: 'page' }));
  for (const [zone, inside] of [...unprotectedDescendants(containers, zones)].slice(0, MAX_FINDINGS)) {
    const uses = listOfUses(widenedUses(itemAt(zones, zone).policy, stated.policy));
    const message = say`The ${from.page.name(itemAt(containers, zone).name)} zone has ${counted(inside.length, 'container')} inside it with no policy, so the text there takes the page’s, which permits ${uses}.`;
    findings.push(finding('translation-incomplete', { message, fix: say`Repeat {data-ames-policy} on each.` }));
  }
  return { containers, widenings: [], findings };
}
