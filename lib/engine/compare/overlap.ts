// Finds text that two blocks share, even where a word was changed or other text surrounds it.
import type { Copy, Source } from './passages';

export interface Overlap {
  source: Source;
  copy: Copy;
  /** The shared runs, as starts and ends in the copy's text. */
  runs: [number, number][];
}

/** Lengths are in letters, and a CJK character says about as much as two. */
const GRAM = 8;
const SHORTEST_BLOCK = 16;
const SHORTEST_EXCERPT = 32;
const LONG_RUN = 64;
const MOST = 0.6;
const MAX_PLACES = 4;

const weightAt = (text: string, at: number): number => (text.charCodeAt(at) >= 0x2e80 ? 2 : 1);

function gramAt(text: string, at: number): string | null {
  const end = at + GRAM / weightAt(text, at);
  return end <= text.length ? text.slice(at, end) : null;
}

function indexGrams(copies: Copy[]): Map<string, [Copy, number][]> {
  const places = new Map<string, [Copy, number][]>();
  for (const copy of copies) {
    for (let at = 0; at < copy.text.length; at++) {
      const gram = gramAt(copy.text, at);
      if (!gram) continue;
      const known = places.get(gram);
      if (!known) places.set(gram, [[copy, at]]);
      else if (known.length < MAX_PLACES) known.push([copy, at]);
    }
  }
  return places;
}

function sharedRuns(text: string, places: ReturnType<typeof indexGrams>): Map<Copy, Overlap['runs']> {
  const runs = new Map<Copy, Overlap['runs']>();
  /** How far into the text each copy's runs have come. */
  const reached = new Map<Copy, number>();
  for (let at = 0; at < text.length; at++) {
    const hits = places.get(gramAt(text, at) ?? '');
    if (!hits) continue;
    const longest = new Map<Copy, [number, number]>();
    for (const [copy, start] of hits) {
      if (at < (reached.get(copy) ?? 0)) continue;
      let length = 0;
      while (at + length < text.length && text[at + length] === copy.text[start + length]) length++;
      const [from, to] = longest.get(copy) ?? [0, 0];
      if (length > to - from) longest.set(copy, [start, start + length]);
    }
    for (const [copy, run] of longest) {
      reached.set(copy, at + run[1] - run[0]);
      if (!runs.get(copy)?.push(run)) runs.set(copy, [run]);
    }
  }
  return runs;
}

/** Whether the runs are most of either block, or one is too long for chance. Places marked in `ignored` do not count. */
export function isSubstantial({ source, copy, runs }: Overlap, ignored?: Uint8Array): boolean {
  let characters = 0;
  let letters = 0;
  for (const [start, end] of runs) {
    let inRun = 0;
    for (let at = start; at < end; at++) {
      if (ignored?.[at]) continue;
      characters++;
      inRun += weightAt(copy.text, at);
    }
    if (inRun >= LONG_RUN) return true;
    letters += inRun;
  }
  if (letters >= SHORTEST_BLOCK && characters >= MOST * (source.required || source.whole).length) return true;
  return letters >= SHORTEST_EXCERPT && characters >= MOST * copy.text.length;
}

export function findOverlaps(sources: Source[], copies: Copy[]): Overlap[] {
  if (!copies.length) return [];
  const places = indexGrams(copies);
  return sources.flatMap((source) =>
    Array.from(sharedRuns(source.whole, places), ([copy, runs]) => ({ source, copy, runs })).filter((overlap) =>
      isSubstantial(overlap),
    ),
  );
}
