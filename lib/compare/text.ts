import { NO_ZONE } from '../ames/containers';
import type { BodyBlock } from '../parse/body';
import type { SourceBlock, TextPiece } from '../parse/text-flow';
import { UNPAIRED } from './align';
import { essence, rememberingEssence } from './essence';
import type { Parity } from './parity';

export interface TextDifferences {
  missing: SourceBlock[];
  added: BodyBlock[];
  /** Text of the page that the translation has under a marker other than the one it should follow. */
  displaced: { source: SourceBlock; copy: BodyBlock }[];
  /** Text that may be left out, and that the translation has in its flat place. */
  kept: SourceBlock[];
}

interface Source {
  block: SourceBlock;
  pieces: TextPiece[];
  whole: string;
  required: string;
  excused: boolean;
}

interface Copy {
  block: BodyBlock;
  text: string;
}

/** The text between one paired marker and the next, on both sides. */
interface Stretch {
  sources: Source[];
  copies: Copy[];
}

/** Bounds the characters compared in searches, so that time stays linear when nothing matches. */
const SEARCH_BUDGET = 200_000_000;
const MAX_READINGS = 64;
/** Shorter text turns up inside other text by chance. */
const DISTINCTIVE_LENGTH = 16;

function toSource(block: SourceBlock, mayBeLeftOut: boolean, reduce = essence): Source {
  const pieces = block.pieces
    .map(({ text, optional }) => ({ text: reduce(text), optional: optional || mayBeLeftOut }))
    .filter(({ text }) => text);
  const join = (kept: TextPiece[]): string => kept.map(({ text }) => text).join('');
  return {
    block,
    pieces,
    whole: join(pieces),
    required: join(pieces.filter(({ optional }) => !optional)),
    excused: mayBeLeftOut,
  };
}

/** Whether the pieces, with any of the optional ones left out, spell the text. */
function spells(sources: Source[], text: string): boolean {
  let ends = [0];
  for (const { pieces } of sources) {
    for (const piece of pieces) {
      const matched = ends.filter((end) => text.startsWith(piece.text, end)).map((end) => end + piece.text.length);
      ends = piece.optional ? [...new Set([...matched, ...ends])].slice(0, MAX_READINGS) : matched;
      if (!ends.length) return false;
    }
  }
  return ends.includes(text.length);
}

const joinCopies = (copies: Copy[]): string => copies.map(({ text }) => text).join('');
const agrees = ({ sources, copies }: Stretch): boolean => spells(sources, joinCopies(copies));

function toStretches(
  sources: Source[],
  copies: BodyBlock[],
  { markerOf, zoneOf }: Parity,
  reduce: typeof essence,
): Stretch[] {
  const stretches = new Map<number, Stretch>();
  const stretchAt = (zone: number): Stretch => {
    const stretch = stretches.get(zone) ?? { sources: [], copies: [] };
    stretches.set(zone, stretch);
    return stretch;
  };
  // Text under a missing or surplus marker joins the stretch before it: parity has reported that fault.
  let last = NO_ZONE;
  const startOfZone = markerOf.map((marker, zone) => (last = marker === UNPAIRED ? last : zone));
  last = NO_ZONE;
  const startOfMarker = zoneOf.map((zone) => (last = zone === UNPAIRED ? last : zone));
  for (const source of sources) stretchAt(startOfZone[source.block.segment] ?? NO_ZONE).sources.push(source);
  for (const block of copies) {
    const text = reduce(block.text);
    if (text) stretchAt(startOfMarker[block.marker] ?? NO_ZONE).copies.push({ block, text });
  }
  return [...stretches.values()];
}

/** Pairs blocks whose whole text is equal, and returns what is left. */
function withoutTwins({ sources, copies }: Stretch, onPair?: (source: Source, copy: Copy) => void): Stretch {
  const waiting = new Map<string, Copy[]>();
  for (const copy of copies.toReversed()) {
    if (!waiting.get(copy.text)?.push(copy)) waiting.set(copy.text, [copy]);
  }
  const paired = new Set<Source | Copy>();
  for (const source of [
    ...sources.filter(({ required }) => required),
    ...sources.filter(({ required }) => !required),
  ]) {
    const copy = waiting.get(source.whole)?.pop() ?? waiting.get(source.required)?.pop();
    if (!copy) continue;
    paired.add(source).add(copy);
    onPair?.(source, copy);
  }
  return {
    sources: sources.filter((source) => !paired.has(source)),
    copies: copies.filter((copy) => !paired.has(copy)),
  };
}

/** Accounts for text that is split into blocks differently on the two sides. Returns what is left. */
function withoutFragments(
  { sources, copies }: Stretch,
  budget: { left: number },
  shortest: number,
  onFound?: (source: Source, copy: Copy) => void,
): Stretch {
  const text = joinCopies(copies);
  const owners = new Uint32Array(text.length);
  let filled = 0;
  for (const [index, copy] of copies.entries()) {
    owners.fill(index, filled, filled + copy.text.length);
    filled += copy.text.length;
  }
  const covered = new Uint8Array(text.length);
  let cursor = 0;

  function claim(source: Source, piece: string): boolean {
    if (piece.length < shortest || budget.left < 0) return false;
    let at = text.indexOf(piece, cursor);
    budget.left -= at < 0 ? text.length * 2 : at - cursor;
    if (at < 0) at = text.indexOf(piece);
    const copy = copies[owners[at] ?? -1];
    if (!copy || covered[at]) return false;
    cursor = at + piece.length;
    covered.fill(1, at, cursor);
    onFound?.(source, copy);
    return true;
  }

  const isFound = (source: Source): boolean =>
    claim(source, source.whole) ||
    (source.whole !== source.required && claim(source, source.required)) ||
    (source.pieces.length > 1 &&
      source.pieces.map((piece) => claim(source, piece.text) || piece.optional).every(Boolean));
  const missing = sources.filter((source) => source.required && !isFound(source));
  const spare = sources.filter((source) => !source.required && !isFound(source));
  const uncovered = new Set(owners.filter((_, at) => !covered[at]));
  return { sources: [...missing, ...spare], copies: copies.filter((_, index) => uncovered.has(index)) };
}

const MAX_EXCUSED = 50;

function keptBlocks({ sources, copies }: Stretch): SourceBlock[] {
  const excused = sources.filter((source) => source.excused && source.whole).slice(0, MAX_EXCUSED);
  if (!excused.length || agrees({ sources: sources.filter((source) => !source.excused), copies })) return [];
  const text = joinCopies(copies);
  return excused.filter(({ whole }) => text.includes(whole)).map(({ block }) => block);
}

/** Whether a text is made of some of the blocks' own, in their order. */
export function isDrawnFrom(text: string, blocks: SourceBlock[]): boolean {
  return spells(
    blocks.map((block) => toSource(block, true)),
    text,
  );
}

export function compareText(
  blocks: SourceBlock[],
  copies: BodyBlock[],
  parity: Parity,
  mayBeLeftOut: (block: SourceBlock) => boolean,
): TextDifferences {
  const reduce = rememberingEssence();
  const sources = blocks.map((block) => toSource(block, mayBeLeftOut(block), reduce));
  const budget = { left: SEARCH_BUDGET };
  const stretches = toStretches(sources, copies, parity, reduce);
  const unsettled = stretches
    .filter((stretch) => !agrees(stretch))
    .map((stretch) => withoutTwins(stretch))
    .filter((stretch) => !agrees(stretch))
    .map((stretch) => withoutFragments(stretch, budget, 1));

  const displaced: TextDifferences['displaced'] = [];
  const record = (source: Source, copy: Copy): void => void displaced.push({ source: source.block, copy: copy.block });
  const everywhere = {
    sources: unsettled.flatMap((stretch) => stretch.sources),
    copies: unsettled.flatMap((stretch) => stretch.copies),
  };
  const rest = withoutFragments(withoutTwins(everywhere, record), budget, DISTINCTIVE_LENGTH, record);
  // A second copy of a text is as much out of place as a moved one.
  const originals = new Map<string, Source | null>();
  for (const source of rest.copies.length ? sources : [])
    originals.set(source.whole, originals.has(source.whole) ? null : source);
  for (const copy of rest.copies) {
    const original = copy.text.length >= DISTINCTIVE_LENGTH && originals.get(copy.text);
    if (original) record(original, copy);
  }
  return {
    kept: stretches.flatMap(keptBlocks),
    missing: rest.sources.filter(({ required }) => required).map(({ block }) => block),
    added: rest.copies.map(({ block }) => block),
    displaced,
  };
}
