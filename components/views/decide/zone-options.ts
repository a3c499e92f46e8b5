import { NO_ZONE } from '../../../lib/engine/ames/containers';
import { shortPermissions } from '../../../lib/engine/ames/uses';
import { firstTexts, type Verdict, zoneTitle } from '../../../lib/engine/report/report';
import { regionsOf } from '../../../lib/engine/resolve/regions';
import { clip } from '../../../lib/engine/text/strings';

const MAX_OPTIONS = 200;

/** Each zone's index and label: the regions, then the containers outside them that a tag and a text identify. */
export function zoneOptions(verdict: Verdict, chosen: number | undefined): [number, string][] {
  const texts = firstTexts(verdict.zones);
  const regions = regionsOf(verdict);
  const rank = (index: number): number => Number(regions[index] !== index);
  const counts = new Map<string, number>();
  const options: [number, string][] = [];
  for (const [index, zone] of [...verdict.zones.entries()].sort(([a], [b]) => rank(a) - rank(b))) {
    const label = `${clip(zoneTitle(zone), 40)} (${shortPermissions(zone)})${texts[index] ? `: ${clip(texts[index], 40)}` : ''}`;
    const count = (counts.get(label) ?? 0) + 1;
    const isRecognisable = zone.tag !== 'div' && zone.sample && count === 1;
    const addsSomething = regions[index] === index || (regions[index] === NO_ZONE && isRecognisable);
    if (index !== chosen && (!addsSomething || options.length >= MAX_OPTIONS)) continue;
    counts.set(label, count);
    options.push([index, count > 1 ? `${label} (${count})` : label]);
  }
  return options;
}
