// The blocks of the page (sources) and of the translation (copies), reduced to their essence.

import type { SourceBlock } from '../content/flow';
import { blockText } from '../content/text-flow';
import type { BodyBlock } from '../parse/body-parts';
import { essence, essenceParts } from './essence';

export interface Source {
  block: SourceBlock;
  whole: string;
  /** Without what a translation may leave out. */
  required: string;
  /** Set where flat markers would widen it, so that all of it may be left out. */
  excused: boolean;
  /** Worked out when first needed: most blocks are found whole. */
  pieces?: Piece[];
}

export interface Copy {
  block: BodyBlock;
  text: string;
}

export interface Piece {
  text: string;
  optional: boolean;
  /** A loose mark counts only beside some neighbours, and a formula stands for any notation. */
  kind: 'words' | 'loose' | 'formula';
  /** For a formula: how many letters it may take, since TeX spells out each symbol's name. */
  room?: number;
}

const MAX_READINGS = 64;
const MAX_FORMULA_LENGTH = 1000;

export function toSource(block: SourceBlock, excused: boolean, reduce = essence): Source {
  const whole = reduce(blockText(block));
  return { block, whole, required: excused ? '' : reduce(blockText(block, false)), excused };
}

export function piecesOf(source: Source): Piece[] {
  source.pieces ??= source.block.pieces.flatMap((piece): Piece[] => {
    const optional = piece.optional || source.excused;
    if (piece.isFormula) {
      const text = essence(piece.text);
      return [{ text, optional: optional || !text, kind: 'formula', room: 40 + piece.text.length * 12 }];
    }
    return essenceParts(piece.text).map(({ text, isLoose }) => ({
      text,
      optional: optional || isLoose,
      kind: isLoose ? 'loose' : 'words',
    }));
  });
  return source.pieces;
}

/** Where a piece can end in the text, if it starts at one of `starts`. */
function endsOf(piece: Piece, text: string, starts: number[]): number[] {
  if (piece.room === undefined)
    return starts.filter((start) => text.startsWith(piece.text, start)).map((start) => start + piece.text.length);
  const first = Math.min(...starts) + 1;
  const last = Math.min(Math.max(...starts) + piece.room, text.length);
  return Array.from({ length: Math.min(last - first + 1, MAX_FORMULA_LENGTH) }, (_, step) => first + step);
}

/** Whether the sources, with any of their optional pieces left out, spell the text. */
export function spells(sources: Source[], text: string): boolean {
  if (sources.map(({ whole }) => whole).join('') === text) return true;
  let ends = [0];
  for (const source of sources) {
    for (const piece of piecesOf(source)) {
      const matched = endsOf(piece, text, ends);
      if (!piece.optional) ends = matched;
      else if (matched.length) {
        const limit = piece.kind === 'formula' ? MAX_FORMULA_LENGTH : Math.max(MAX_READINGS, ends.length);
        ends = [...new Set([...matched, ...ends])].slice(0, limit);
      }
      if (!ends.length) return false;
    }
  }
  return ends.includes(text.length);
}

/** Whether a text is made of some of the blocks' own, in their order. */
export function isDrawnFrom(text: string, blocks: SourceBlock[]): boolean {
  return spells(
    blocks.map((block) => toSource(block, true)),
    text,
  );
}
