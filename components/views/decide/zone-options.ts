import { isNotable, type Zone } from '../../../lib/engine/report/report';
import { clip } from '../../../lib/engine/text/strings';

const MAX_OPTIONS = 200;

/** Each zone's index and label, notable zones first. Plain wrappers and plain repeats are left out. */
export function zoneOptions(zones: Zone[], chosen: number | undefined): [number, string][] {
  // A zone with no text of its own is known by the first text inside it.
  const texts = zones.map(({ sample }) => sample);
  for (const [index, { parent }] of [...zones.entries()].reverse())
    if (zones[parent]?.sample === '' && texts[index]) texts[parent] = texts[index];

  const counts = new Map<string, number>();
  const options: [number, string][] = [];
  for (const [index, zone] of [...zones.entries()].sort(
    ([, a], [, b]) => Number(isNotable(b)) - Number(isNotable(a)),
  )) {
    const label = `${clip(zone.name, 30)} (${zone.policy})${texts[index] ? `: ${clip(texts[index], 40)}` : ''}`;
    const count = (counts.get(label) ?? 0) + 1;
    const addsSomething = isNotable(zone) || zone.amended || (zone.sample && count === 1);
    if (index !== chosen && (!addsSomething || options.length >= MAX_OPTIONS)) continue;
    counts.set(label, count);
    options.push([index, count > 1 ? `${label} (${count})` : label]);
  }
  return options;
}
