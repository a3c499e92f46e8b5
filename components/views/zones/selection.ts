// A selected zone is known by what it is, since its index changes when the page does.
import type { Zone } from '../../../lib/engine/report/report';

export interface Selection {
  key: string;
  /** Its place among the zones with that key. */
  occurrence: number;
}

const keyOf = ({ tag, name, named, sample }: Zone): string => `${tag} ${name} ${named ? '' : sample}`;

function indexesWith(zones: readonly Zone[], key: string): number[] {
  return zones.flatMap((zone, index) => (keyOf(zone) === key ? index : []));
}

export function selectionOf(zones: readonly Zone[], index: number): Selection | null {
  const zone = zones[index];
  return zone ? { key: keyOf(zone), occurrence: indexesWith(zones, keyOf(zone)).indexOf(index) } : null;
}

export function findSelection(zones: readonly Zone[], { key, occurrence }: Selection): number | null {
  return indexesWith(zones, key)[occurrence] ?? null;
}
