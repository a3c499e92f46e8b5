import { parse, preprocess } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { subtokenize } from 'micromark-util-subtokenize';
import type { Construct, Extension, ParseContext } from 'micromark-util-types';
import { itemAt } from '../text/lists';
import { blockEnd, lineAfter } from './markdown-blocks';
import { atCharacters, CONTAINER_STARTS, requireFewMarks, type WorkLimit, workLimit } from './markdown-limit';
import { CONTINUED, findRestart, STRUCTURE, type Token, type TokenEvent } from './markdown-restart';
import { type Masked, mask, unmasked } from './markdown-shape';

/** A block of a Markdown text, tokenised. Its tokens' offsets count from the start of `source`. */
export interface MarkdownChunk {
  source: string;
  offset: number;
  events: TokenEvent[];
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
const MAX_SHAPE_LENGTH = 500;
const WINDOW = 4000;
/** The first pass, which has no need of the text within blocks. */
const LABELS: Wanted = { enter: new Set(['definitionLabelString']), exit: new Set() };

/** Emphasis decides no marker, link or word, and matching it up takes quadratic time. */
const WITHOUT_EMPHASIS = { disable: { null: ['attention'] } };

/** After indented code and a blank line, micromark takes a list for one that interrupts a paragraph, and may miss it. */
const afterBlankLine: Construct = {
  tokenize(_effects, _ok, nok): typeof nok {
    const line = this.events.at(-1)?.[1];
    if (this.interrupt && line?.type === 'chunkFlow' && line.start.column === 1)
      this.interrupt = /[^ \t\r\n]/.test(this.sliceSerialize(line));
    return nok;
  },
};
const LISTS_AFTER_CODE: Extension = { document: atCharacters(CONTAINER_STARTS, afterBlankLine) };

/**
 * The labels that a text defines, in the form of micromark's list. That list would know only the blocks read so far,
 * and is searched item by item. This one knows the whole text from the start, so it takes no more.
 */
class DefinedLabels extends Array<string> {
  labels: ReadonlySet<string> = new Set();

  override includes(label: string): boolean {
    return this.labels.has(label);
  }

  override push(): number {
    return this.labels.size;
  }
}

function createParser(labels: Set<string>, limit: WorkLimit, withTables: boolean): ParseContext {
  const parser = parse({
    extensions: [...(withTables ? [gfmTable()] : []), WITHOUT_EMPHASIS, LISTS_AFTER_CODE, limit.extension],
  });
  const defined = new DefinedLabels();
  defined.labels = labels;
  parser.defined = defined;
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
  const runsBefore = new Uint32Array(shape.length + 1);
  for (const [index, end] of ends.entries()) runsBefore.fill(index + 1, end, ends[index + 1]);
  const last = events.findLast(([, { type }]) => !type.startsWith('line'))?.[1];
  return {
    events: events
      .filter(([direction, { type }]) => wanted[direction].has(type))
      .map(([direction, { type, start, end }]) => [
        direction === 'enter',
        { type, start: start.offset, end: end.offset },
        itemAt(runsBefore, start.offset),
        itemAt(runsBefore, end.offset),
      ]),
    endsOpen: (last?.type === 'codeFenced' || last?.type === 'htmlFlow') && last.end.offset >= shape.length - 1,
  };
}

/** The shapes of earlier texts, as the pages of one site have the same. Each has what it cost to tokenise. */
const earlierShapes = new WeakMap<Wanted, Map<string, [Shape, cost: number]>>();

/** Tokenises blocks, and each shape of block only once. */
function blockReader(
  wanted: Wanted,
  defined: Set<string>,
  limit: WorkLimit,
): (source: string) => { events: TokenEvent[]; endsOpen: boolean } {
  const hasReferences = [...defined].some((label) => label !== MARKER_LABEL);
  // Made when first needed: most short texts have only shapes that are known.
  const parsers = new Map<boolean, ParseContext>();
  const shapes = new Map<string, Shape>();
  const earlier = earlierShapes.get(wanted) ?? new Map<string, [Shape, number]>();
  earlierShapes.set(wanted, earlier);

  function readShape(masked: Masked): Shape {
    // Which labels are defined decides what is a link. An unmasked block is a slice that would keep its whole text.
    const mayShare = !hasReferences && masked.ends.length > 0 && masked.shape.length < MAX_SHAPE_LENGTH;
    const key = `${defined.size} ${masked.shape}`;
    const known = mayShare && earlier.get(key);
    if (known) {
      // It is charged all the same, so that a text's answer does not depend on what was read before it.
      limit.spend(known[1]);
      return known[0];
    }
    const before = limit.left();
    const withTables = MAY_BE_TABLE.test(masked.shape);
    const parser = parsers.get(withTables) ?? createParser(defined, limit, withTables);
    parsers.set(withTables, parser);
    const shape = tokenizeShape(parser, masked, wanted);
    if (earlier.size >= MAX_SHAPES) earlier.clear();
    if (mayShare) earlier.set(key, [shape, before - limit.left()]);
    return shape;
  }

  return (source) => {
    requireFewMarks(source);
    const masked = hasReferences && source.includes('[') ? unmasked(source) : mask(source);
    const shape = shapes.get(masked.shape) ?? readShape(masked);
    if (shapes.size < MAX_SHAPES && masked.shape.length < MAX_SHAPE_LENGTH) shapes.set(masked.shape, shape);
    const shift = (runs: number): number => (runs ? itemAt(masked.shifts, runs - 1) : 0);
    const events = shape.events.map(
      ([isEnter, token, first, last]): TokenEvent => [
        isEnter,
        { type: token.type, start: token.start + shift(first), end: token.end + shift(last) },
      ],
    );
    return { events, endsOpen: shape.endsOpen };
  };
}

/** What a window adds between its lead and its cut. A block that crosses either is entered once, and left once. */
function eventsBetween(events: TokenEvent[], from: number, to: number): TokenEvent[] {
  return events.flatMap(([isEnter, token]): TokenEvent[] => {
    const { type, start, end } = token;
    const isInLead = start < from;
    if (start >= to) return [];
    if (type.startsWith('list')) return [[isEnter, token]];
    if (type === 'data' && isInLead)
      return end > from ? [[isEnter, { type, start: from, end: Math.min(end, to) }]] : [];
    if (!isEnter && end > to && CONTINUED.has(type)) return [];
    if (!isInLead) return [[isEnter, end > to && type === 'data' ? { ...token, end: to } : token]];
    // A paragraph that was entered as one may have turned out to be a heading.
    const left = type === 'setextHeading' ? 'paragraph' : type;
    return !isEnter && end >= from && CONTINUED.has(left) ? [[false, { ...token, type: left }]] : [];
  });
}

function* tokenizeBlocks(
  text: string,
  wanted: Wanted,
  defined: Set<string>,
  limit: WorkLimit,
  window: number,
): Generator<MarkdownChunk> {
  const withStructure = (types: ReadonlySet<string>): Set<string> => new Set([...types, ...STRUCTURE]);
  const readBlock = blockReader(wanted, defined, limit);
  const readWindow = blockReader(
    { enter: withStructure(wanted.enter), exit: withStructure(wanted.exit) },
    defined,
    limit,
  );
  const isWanted = ([isEnter, { type }]: TokenEvent): boolean => wanted[isEnter ? 'enter' : 'exit'].has(type);
  let lead = '';
  let end = 0;
  let size = window;

  for (let offset = 0; offset < text.length; ) {
    if (end <= offset) end = blockEnd(text, offset, lead ? 1 : 0);
    const block = text.slice(offset, Math.min(end, offset + size));
    if (end > offset + size) {
      const lineEnd = block.lastIndexOf('\n') + 1;
      const source = lead + (lineEnd > size / 2 ? block.slice(0, lineEnd) : block);
      const { events } = readWindow(source);
      const restart = findRestart(source, events, lineAfter(text, offset - lead.length + source.length - 1));
      if (!restart || restart.at - lead.length < size / 4) {
        size *= 2;
        continue;
      }
      yield {
        source: source.slice(0, restart.at + 1),
        offset: offset - lead.length,
        events: eventsBetween(events, lead.length, restart.at).filter(isWanted),
      };
      offset += restart.at - lead.length;
      lead = restart.lead;
    } else {
      const trimmed = block.trimEnd();
      const source = lead + trimmed + (/\n[^\n]*\n/.test(block.slice(trimmed.length)) ? '\n\n' : '\n');
      const { events, endsOpen } = readBlock(source);
      if (endsOpen && end < text.length) {
        end = blockEnd(text, offset, block.length * 2);
        continue;
      }
      yield {
        source,
        offset: offset - lead.length,
        events: lead ? eventsBetween(events, lead.length, source.length) : events,
      };
      offset = end;
      lead = '';
    }
    size = window;
  }
}

/** A label that runs over several lines of a quote has the quote's marks within it. */
const identifierOf = (label: string): string => normalizeIdentifier(label.replace(/[\r\n][ \t>]*/g, ' '));

/** `[x]:` may as well be code or prose, so each is looked for among the real definitions, until all are found. */
function definedLabels(text: string, limit: WorkLimit, window: number): Set<string> {
  const unconfirmed = new Set(Array.from(text.matchAll(DEFINITION_LABEL), ([, label = '']) => identifierOf(label)));
  const defined = new Set<string>();
  if (!unconfirmed.size) return defined;
  for (const { source, events } of tokenizeBlocks(text, LABELS, new Set(), limit, window)) {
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
 * input. Throws `TooTangledError` on a text that would hold it up.
 */
export function* tokenizeMarkdown(text: string, wanted: Wanted, window = WINDOW): Generator<MarkdownChunk> {
  const limit = workLimit(text.length);
  yield* tokenizeBlocks(text.trimEnd(), wanted, definedLabels(text, limit, window), limit, window);
}
