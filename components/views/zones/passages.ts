import type { MarkerEntry, Report } from '../../../lib/engine/report/report';

/** The Markdown from one marker to the next, as it concerns one zone. */
export interface Passage {
  marker: MarkerEntry;
  /** Whether it has the zone's own text, and not only that of a zone inside. */
  isOwn: boolean;
  /** Whether it also has text from outside the zone. */
  isShared: boolean;
}

/** All of a zone's Markdown, with that of the zones inside it. */
export function passagesOf({ zones, markers }: Report, zone: number): Passage[] {
  let end = zone + 1;
  while ((zones[end]?.parent ?? -1) >= zone) end++;
  const isInside = (other = -1): boolean => other >= zone && other < end;
  return (markers ?? []).flatMap((marker) => {
    if (!marker.textOf) return [];
    // Text that the page lacks is still given as the marker's zone's.
    const owners = marker.textOf.length ? marker.textOf : [marker.zone];
    if (!owners.some(isInside)) return [];
    return { marker, isOwn: owners.includes(zone), isShared: !owners.every(isInside) };
  });
}
