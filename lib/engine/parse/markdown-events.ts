import { parse, preprocess } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { subtokenize } from 'micromark-util-subtokenize';
import type { ParseContext, TokenType } from 'micromark-util-types';
import { blockEnd } from './markdown-blocks';
import { timeLimit } from './markdown-limit';
import { type Masked, mask, unmasked } from './markdown-shape';

export interface Token {
  type: TokenType;
  start: number;
  end: number;
}

/** A block of a Markdown text, tokenised. Its tokens' offsets count from the start of `source`. */
export interface MarkdownChunk {
  source: string;
  offset: number;
  events: [isEnter: boolean, token: Token][];
}

/** The token types whose starts, and whose ends, are of interest. */
export type Wanted = Record<'enter' | 'exit', ReadonlySet<string>>;

interface Shape {
  /** Each event, with the number of masked runs before its token's start and end. */
  events: [isEnter: boolean, token: Token, runsBeforeStart: number, runsBeforeEnd: number][];
  endsOpen: boolean;
}

const DEFINITION_LABEL = /\[((?:[^[\]\\]|\\.){1,999})\]:/gs;
/** The table extension reads every line twice, so it is left out where no line can be a table's second. */
const MAY_BE_TABLE = /^[ \t>|:-]{2,}$/m;
const MARKER_LABEL = '//';
const MAX_SHAPES = 5000;
/** The first pass, which has no need of the text within blocks. */
const LABELS: Wanted = { enter: new Set(['definitionLabelString']), exit: new Set() };

/** Emphasis decides no marker, link or word, and matching it up takes quadratic time. */
const WITHOUT_EMPHASIS = { disable: { null: ['attention'] } };

type Limit = ReturnType<typeof timeLimit>;

function createParser(labels: Set<string>, limit: Limit, withTables: boolean): ParseContext {
  const parser = parse({ extensions: [...(withTables ? [gfmTable()] : []), WITHOUT_EMPHASIS, limit] });
  // A reference may come before its definition, in another block. The parser's own list is searched item by item.
  parser.defined = Object.assign([], { includes: (label: string) => labels.has(label), push: () => 0 });
  return parser;
}

function tokenizeShape(parser: ParseContext, { shape, ends }: Masked, wanted: Wanted): Shape {
  parser.lazy = {};
  const events = parser.document().write(preprocess()(shape, undefined, true));
  do {
    // URLs, titles and labels are decoded from their source when needed, which spares a tokenizer for each.
    for (const [, token] of events) {
      if (token.contentType === 'string' || (token.contentType === 'text' && wanted === LABELS))
        token.contentType = undefined;
    }
  } while (!subtokenize(events));
  const runsBefore = new Uint32Array(ends.length && shape.length + 1);
  for (const [index, end] of ends.entries()) runsBefore.fill(index + 1, end, ends[index + 1]);
  const last = events.findLast(([, { type }]) => !type.startsWith('line'))?.[1];
  return {
    events: events
      .filter(([direction, { type }]) => wanted[direction].has(type))
      .map(([direction, { type, start, end }]) => [
        direction === 'enter',
        { type, start: start.offset, end: end.offset },
        runsBefore[start.offset] ?? 0,
        runsBefore[end.offset] ?? 0,
      ]),
    endsOpen: (last?.type === 'codeFenced' || last?.type === 'htmlFlow') && last.end.offset >= shape.length - 1,
  };
}

function* tokenizeBlocks(text: string, wanted: Wanted, defined: Set<string>, limit: Limit): Generator<MarkdownChunk> {
  const hasReferences = [...defined].some((label) => label !== MARKER_LABEL);
  const [plain, tabular] = [createParser(defined, limit, false), createParser(defined, limit, true)];
  const shapes = new Map<string, Shape>();

  for (let offset = 0, atLeast = 0; offset < text.length; ) {
    const end = blockEnd(text, offset, atLeast);
    const block = text.slice(offset, end);
    const trimmed = block.trimEnd();
    const source = trimmed + (/\n[^\n]*\n/.test(block.slice(trimmed.length)) ? '\n\n' : '\n');
    const masked = hasReferences && source.includes('[') ? unmasked(source) : mask(source);
    const shape =
      shapes.get(masked.shape) ?? tokenizeShape(MAY_BE_TABLE.test(masked.shape) ? tabular : plain, masked, wanted);
    if (shapes.size < MAX_SHAPES) shapes.set(masked.shape, shape);
    if (shape.endsOpen && end < text.length) {
      atLeast = block.length * 2;
      continue;
    }
    const shift = (runs: number): number => (runs && masked.shifts[runs - 1]) || 0;
    yield {
      source,
      offset,
      events: shape.events.map(([isEnter, token, first, last]) => [
        isEnter,
        { type: token.type, start: token.start + shift(first), end: token.end + shift(last) },
      ]),
    };
    offset = end;
    atLeast = 0;
  }
}

/** A label that runs over several lines of a quote has the quote's marks within it. */
const identifierOf = (label: string): string => normalizeIdentifier(label.replace(/[\r\n][ \t>]*/g, ' '));

/** `[x]:` may as well be code or prose, so each is looked for among the real definitions, until all are found. */
function definedLabels(text: string, limit: Limit): Set<string> {
  const unconfirmed = new Set(Array.from(text.matchAll(DEFINITION_LABEL), ([, label = '']) => identifierOf(label)));
  const defined = new Set<string>();
  if (!unconfirmed.size) return defined;
  for (const { source, events } of tokenizeBlocks(text, LABELS, new Set(), limit)) {
    for (const [, { start, end }] of events) {
      const label = identifierOf(source.slice(start, end));
      defined.add(label);
      unconfirmed.delete(label);
    }
    if (!unconfirmed.size) break;
  }
  return defined;
}

/**
 * Gives the events of the wanted token types, a block at a time: micromark's time and memory grow faster than its
 * input. Throws `TooSlowError` on a text that would hold it up.
 */
export function* tokenizeMarkdown(text: string, wanted: Wanted): Generator<MarkdownChunk> {
  const limit = timeLimit();
  yield* tokenizeBlocks(text, wanted, definedLabels(text, limit), limit);
}
