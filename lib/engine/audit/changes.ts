// What changed since each page of a site was last read.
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
  /** They had a policy and now have none, so they neither permit nor reserve. */
  undeclared: Set<number>;
  /** They were read before, and could not be now. */
  unread: Set<number>;
  newFaults: FaultChange[];
  fixedFaults: FaultChange[];
  added: Set<number>;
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
    // Where the page's own answer has turned, a dispute or a zone's exception only follows from that.
    return did === does ? opens(from[use], to[use], does) : does;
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

/** Whole, or only as far as its policy, or not at all. */
function howWellRead(row: AuditRow): number {
  if (row.policy === 'unknown') return 0;
  return isUnread(row) ? 1 : 2;
}

/** Each page's last reading, newest first: an older row stands in for one that is missing or unread. */
export function withLastReadings(pages: readonly AuditRow[], older: readonly AuditRow[]): AuditRow[] {
  const readings = new Map(pages.map((row) => [pageKey(row.url), row]));
  for (const row of older) {
    const newer = readings.get(pageKey(row.url));
    if (newer && howWellRead(newer) >= howWellRead(row)) continue;
    readings.delete(pageKey(row.url));
    readings.set(pageKey(row.url), row);
  }
  return [...readings.values()];
}

/** The addresses that only the earlier audit has. */
export function pagesGone(earlier: readonly AuditRow[], later: readonly AuditRow[]): string[] {
  const kept = new Set(later.map(({ url }) => pageKey(url)));
  return earlier.map(({ url }) => url).filter((url) => !kept.has(pageKey(url)));
}

export function compareAudits(earlier: readonly AuditRow[], later: readonly AuditRow[]): Changes {
  const before = new Map(earlier.map((row) => [pageKey(row.url), row]));
  const [wider, stricter, added] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const [undeclared, unread] = [new Set<number>(), new Set<number>()];
  const [newFaults, fixedFaults] = [new Map<string, FaultChange>(), new Map<string, FaultChange>()];
  for (const row of later) {
    const old = before.get(pageKey(row.url));
    if (!old) added.add(row.index);
    if (old && howWellRead(row) < howWellRead(old)) unread.add(row.index);
    if (old && old.policy !== 'unknown' && row.policy !== 'unknown') {
      if (row.policy === 'none' && old.policy !== 'none') undeclared.add(row.index);
      else if (isWider(old, row)) wider.add(row.index);
      else if (!isUnread(row) && isWider(row, old)) stricter.add(row.index);
    }
    if (isUnread(row) || (old && isUnread(old))) continue;
    note(newFaults, row.faults, old?.faults ?? [], row.index);
    note(fixedFaults, old?.faults ?? [], row.faults, row.index);
  }
  const ranked = (changes: Map<string, FaultChange>): FaultChange[] =>
    [...changes.values()].sort((a, b) => b.pages.size - a.pages.size);
  const [was, is] = [siteDefaultOf(earlier), siteDefaultOf(later)];
  const siteDefault = was && is && was !== is ? { before: was, after: is } : null;
  return {
    siteDefault,
    wider,
    stricter,
    undeclared,
    unread,
    added,
    newFaults: ranked(newFaults),
    fixedFaults: ranked(fixedFaults),
  };
}
