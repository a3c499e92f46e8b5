// What changed between two audits of a site. A page that either could not read says nothing.
import { type Policy, permits, USES } from '../ames/policy';
import type { UseAnswer } from '../ames/uses';
import { type AuditRow, answersOf, isUnread } from './audit';
import { pageKey } from './scope';

export interface FaultChange {
  fault: AuditRow['faults'][number];
  /** Places in the later audit. */
  pages: Set<number>;
}

export interface Changes {
  wider: Set<number>;
  stricter: Set<number>;
  newFaults: FaultChange[];
  fixedFaults: FaultChange[];
  added: Set<number>;
  /** The addresses that only the earlier audit has. */
  gone: string[];
  /** Set where the site file says something else. */
  siteDefault: { before: Policy; after: Policy } | null;
}

/** Own terms, no declaration and a dispute all leave room that a reservation did not. */
const OPENNESS: Record<UseAnswer['state'], number | null> = {
  reserved: 0,
  partly: 1,
  custom: 2,
  none: 2,
  disputed: 2,
  permitted: 3,
  unknown: null,
};

function opens(before: UseAnswer, after: UseAnswer, pagePermits: boolean): boolean {
  const [from, to] = [OPENNESS[before.state], OPENNESS[after.state]];
  if (from === null || to === null) return false;
  if (before.state !== 'partly' || after.state !== 'partly') return to > from;
  // The exceptions are the zones that reserve what the page permits, or the reverse.
  const [more, fewer] = pagePermits ? [before, after] : [after, before];
  return more.exceptions.some((name) => !fewer.exceptions.includes(name));
}

function isWider(before: AuditRow, after: AuditRow): boolean {
  const [from, to] = [answersOf(before), answersOf(after)];
  return USES.some((use) => {
    const [did, does] = [permits(before.policy, use), permits(after.policy, use)];
    const isPartlyStill = from[use].state === 'partly' && to[use].state === 'partly';
    return (does && !did) || (!(isPartlyStill && did !== does) && opens(from[use], to[use], does));
  });
}

function note(
  changes: Map<string, FaultChange>,
  faults: AuditRow['faults'],
  others: AuditRow['faults'],
  page: number,
): void {
  for (const fault of faults.filter(({ rule }) => !others.some((other) => other.rule === rule))) {
    const change = changes.get(fault.rule) ?? { fault, pages: new Set() };
    change.pages.add(page);
    changes.set(fault.rule, change);
  }
}

const siteDefaultOf = (rows: readonly AuditRow[]): Policy | undefined =>
  rows.find(({ siteDefault }) => siteDefault && siteDefault !== 'unknown')?.siteDefault;

/** An audit's pages, with an older audit's row for each that it could not read. */
export function withLastReadings(pages: readonly AuditRow[], older: readonly AuditRow[]): AuditRow[] {
  const read = new Map(older.filter((row) => !isUnread(row)).map((row) => [pageKey(row.url), row]));
  return pages.map((row) => (isUnread(row) && read.get(pageKey(row.url))) || row);
}

export function compareAudits(earlier: readonly AuditRow[], later: readonly AuditRow[]): Changes {
  const before = new Map(earlier.map((row) => [pageKey(row.url), row]));
  const [wider, stricter, added] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const [newFaults, fixedFaults] = [new Map<string, FaultChange>(), new Map<string, FaultChange>()];
  for (const row of later) {
    const old = before.get(pageKey(row.url));
    before.delete(pageKey(row.url));
    if (!old) added.add(row.index);
    if (old && old.policy !== 'unknown' && row.policy !== 'unknown') {
      if (isWider(old, row)) wider.add(row.index);
      else if (!isUnread(row) && isWider(row, old)) stricter.add(row.index);
    }
    if (isUnread(row) || (old && isUnread(old))) continue;
    note(newFaults, row.faults, old?.faults ?? [], row.index);
    note(fixedFaults, old?.faults ?? [], row.faults, row.index);
  }
  const ranked = (changes: Map<string, FaultChange>): FaultChange[] =>
    [...changes.values()].sort((a, b) => b.pages.size - a.pages.size);
  const gone = [...before.values()].map(({ url }) => url);
  const [was, is] = [siteDefaultOf(earlier), siteDefaultOf(later)];
  const siteDefault = was && is && was !== is ? { before: was, after: is } : null;
  return { siteDefault, wider, stricter, added, gone, newFaults: ranked(newFaults), fixedFaults: ranked(fixedFaults) };
}
