import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { widenedUses } from '../ames/policy';
import type { ZoneAnswer } from './cascade';

/** For each overridden zone, the containers inside it that hold text and fall back to a wider policy. */
export function unprotectedDescendants(containers: Container[], zones: ZoneAnswer[]): Map<number, number[]> {
  const nearestOverride: number[] = [];
  const found = new Map<number, number[]>();
  containers.forEach(({ parent, sample, override }, zone) => {
    const ancestor = nearestOverride[parent] ?? NO_ZONE;
    const [own, inherited] = [zones[zone], zones[ancestor]];
    nearestOverride.push(own?.layer === 'zone' ? zone : ancestor);
    if (!own || !inherited || override !== null || !sample || !widenedUses(inherited.policy, own.policy).length) return;
    if (!found.get(ancestor)?.push(zone)) found.set(ancestor, [zone]);
  });
  return found;
}
