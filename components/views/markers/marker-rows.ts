import type { MarkerEntry, Zone } from '../../../lib/engine/report/report';

export interface MarkerRow {
  zone?: Zone & { index: number };
  marker?: MarkerEntry;
  difference: 'no marker' | 'no container' | 'other name' | 'other policy' | null;
}

/** Containers and markers side by side, in their common order. */
export function markerRows(zones: Zone[], markers: MarkerEntry[]): MarkerRow[] {
  const rows: MarkerRow[] = [];
  let next = 0;
  const addSurplusBefore = (end: number): void => {
    for (; next < end; next++) rows.push({ marker: markers[next], difference: 'no container' });
  };
  zones.forEach((zone, index) => {
    addSurplusBefore(zone.marker ?? next);
    const marker = zone.marker === undefined ? undefined : markers[next++];
    let difference: MarkerRow['difference'] = null;
    if (!marker) difference = 'no marker';
    else if (marker.name !== zone.name) difference = 'other name';
    else if (marker.policy !== zone.policy) difference = 'other policy';
    rows.push({ zone: { ...zone, index }, marker, difference });
  });
  addSurplusBefore(markers.length);
  return rows;
}
