import type { Container } from '../ames/outline';
import { readTuple } from '../ames/policy';
import type { SourceBlock } from '../content/flow';
import { blockText } from '../content/text-flow';
import type { Body } from '../parse/body-parts';
import { align, type Gap, gapsOf, invert, type Keys, UNPAIRED } from './align';
import { essence } from './essence';

export interface Parity {
  /** A renamed marker is paired with its container too. */
  markerOf: number[];
  zoneOf: number[];
  /** Each run of containers with no marker, or of markers with no container. */
  gaps: Gap[];
}

const LEAD_LENGTH = 48;

/** How the text after each marker begins. */
function leads(count: number, blocks: { place: number; text(): string }[]): string[] {
  const found = new Array<string>(count).fill('');
  for (const { place, text } of blocks) {
    if (found[place] !== '') continue;
    const opening = text()
      .trimStart()
      .slice(0, LEAD_LENGTH * 20);
    found[place] = essence(opening).slice(0, LEAD_LENGTH);
  }
  return found;
}

/** Of each zone's text, and of each marker's. */
export function openingWords(zones: number, blocks: SourceBlock[], body: Body): [string[], string[]] {
  const onPage = blocks.map((block) => ({ place: block.segment, text: () => blockText(block, false) }));
  const inBody = body.blocks.map((block) => ({ place: block.marker, text: () => block.text }));
  return [leads(zones, onPage), leads(body.markers.length, inBody)];
}

/** Keys made of several. An item that lacks the first pairs with nothing. */
function combined(first: Keys, ...others: Keys[]): () => Keys {
  const side = (at: 0 | 1): (string | null)[] =>
    first[at].map((key, index) => (key ? [key, ...others.map((keys) => keys[at][index])].join('\n') : null));
  return () => [side(0), side(1)];
}

function faultCount(markerOf: number[], markerCount: number): number {
  return gapsOf(markerOf, markerCount).reduce((sum, { left, right }) => sum + Math.max(left.length, right.length), 0);
}

/** Text places a fault within a run of equal names, unless it is so stale that names alone do better. */
function pairNamesakes(names: Keys, tuples: Keys, texts: Keys): number[] {
  const [zoneCount, markerCount] = [names[0].length, names[1].length];
  const byName = align(zoneCount, markerCount, [combined(names)]);
  const byText = align(zoneCount, markerCount, [
    combined(texts, names),
    combined(names, tuples, texts),
    combined(names, tuples),
    combined(names),
  ]);
  return faultCount(byName, markerCount) < faultCount(byText, markerCount) ? byName : byText;
}

/** Takes a gap's markers for renamed ones: by their text, then in order. Gives the marker of each of its containers. */
function pairRenamed({ left, right }: Gap, [zoneTexts, markerTexts]: Keys): number[] {
  const texts = (): Keys => [
    left.map((zone) => zoneTexts[zone] || null),
    right.map((marker) => markerTexts[marker] || null),
  ];
  const partners = align(left.length, right.length, left.length === right.length ? [] : [texts]);
  for (const rest of gapsOf(partners, right.length)) {
    for (const [step, index] of rest.left.entries()) partners[index] = rest.right[step] ?? UNPAIRED;
  }
  return partners.map((partner) => right[partner] ?? UNPAIRED);
}

export function alignMarkers(containers: Container[], blocks: SourceBlock[], body: Body): Parity {
  const { markers } = body;
  const names: Keys = [containers.map(({ name }) => name), markers.map(({ name }) => name)];
  if (containers.length === markers.length && names[0].every((name, index) => name === names[1][index])) {
    const same = containers.map((_, index) => index);
    return { markerOf: same, zoneOf: same, gaps: [] };
  }

  const texts: Keys = openingWords(containers.length, blocks, body);
  const tuples: Keys = [containers.map(({ override }) => readTuple(override)), markers.map(({ tuple }) => tuple)];

  const markerOf = pairNamesakes(names, tuples, texts);
  for (const gap of gapsOf(markerOf, markers.length)) {
    const renamed = pairRenamed(gap, texts);
    for (const [step, zone] of gap.left.entries()) markerOf[zone] = renamed[step] ?? UNPAIRED;
  }
  return { markerOf, zoneOf: invert(markerOf, markers.length), gaps: gapsOf(markerOf, markers.length) };
}
