import { NO_ZONE } from '../ames/containers';
import type { SourceBlock } from '../content/flow';
import type { BodyBlock } from '../parse/body-parts';
import { UNPAIRED } from './align';
import { rememberingEssence } from './essence';
import type { Parity } from './parity';
import { type Copy, type Source, spells, toSource } from './passages';

/** The text between one paired marker and the next, on both sides. */
export interface Stretch {
  sources: Source[];
  copies: Copy[];
}

/** A stretch is known by the zone that starts it. */
export interface Layout {
  stretches: Map<number, Stretch>;
  stretchOfZone(zone: number): number;
  stretchOfMarker(marker: number): number;
}

export const joinCopies = (copies: Copy[]): string => copies.map(({ text }) => text).join('');
export const agrees = ({ sources, copies }: Stretch): boolean => spells(sources, joinCopies(copies));

export function layOut(
  blocks: SourceBlock[],
  copies: BodyBlock[],
  { markerOf, zoneOf }: Parity,
  isExcused: (block: SourceBlock) => boolean,
): Layout {
  // Text under a missing or surplus marker joins the stretch before it: parity has reported that fault.
  let last = NO_ZONE;
  const ofZone = markerOf.map((marker, zone) => (last = marker === UNPAIRED ? last : zone));
  last = NO_ZONE;
  const ofMarker = zoneOf.map((zone) => (last = zone === UNPAIRED ? last : zone));
  const stretchOfZone = (zone: number): number => ofZone[zone] ?? NO_ZONE;
  const stretchOfMarker = (marker: number): number => ofMarker[marker] ?? NO_ZONE;

  const stretches = new Map<number, Stretch>();
  const stretchAt = (zone: number): Stretch => {
    const stretch = stretches.get(zone) ?? { sources: [], copies: [] };
    stretches.set(zone, stretch);
    return stretch;
  };
  const reduce = rememberingEssence();
  for (const block of blocks)
    stretchAt(stretchOfZone(block.segment)).sources.push(toSource(block, isExcused(block), reduce));
  for (const block of copies) {
    const text = reduce(block.text);
    if (text) stretchAt(stretchOfMarker(block.marker)).copies.push({ block, text });
  }
  return { stretches, stretchOfZone, stretchOfMarker };
}
