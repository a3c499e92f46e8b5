// A long list, table, code block or paragraph is read a window at a time. Each window ends at a point where the
// parser's whole state can be put back by a few made-up lines, which then lead the next window.

import type { TokenType } from 'micromark-util-types';
import { itemAt } from '../text/lists';
import { lineAfter } from './markdown-blocks';
import { MARKER_PREFIX } from './marker';

export interface Token {
  type: TokenType;
  start: number;
  end: number;
}

export type TokenEvent = [isEnter: boolean, token: Token];

export interface Restart {
  at: number;
  /** Opens the lists, the quotes and the block that are open there. */
  lead: string;
}

const LISTS = ['listOrdered', 'listUnordered'];
const INLINE_HOLDERS = ['paragraph', 'atxHeadingText', 'tableData'];
const INLINES = ['link', 'image', 'codeText', 'htmlText', 'autolink', 'characterEscape', 'characterReference'];
const BLOCKS = [
  'content',
  'table',
  'codeFenced',
  'atxHeading',
  'setextHeading',
  'htmlFlow',
  'codeIndented',
  'thematicBreak',
];
const PARTS = [
  'listItemPrefix',
  'definition',
  'tableHead',
  'tableDelimiterRow',
  'tableRow',
  'codeFencedFenceSequence',
  'codeFlowValue',
  'data',
  'lineEnding',
];

const LEAVES = ['data', 'lineEnding', 'listItemPrefix'];
/** What stands for a token in a made-up line. */
const OPENERS: Partial<Record<TokenType, string>> = { table: '|a|', tableRow: '|a', atxHeading: '# a' };

/** What `findRestart` needs to see. */
export const STRUCTURE: ReadonlySet<string> = new Set([...LISTS, ...INLINE_HOLDERS, ...INLINES, ...BLOCKS, ...PARTS]);

/** The tokens that go on in the next window. Lists end, and are opened again by the lead. */
export const CONTINUED: ReadonlySet<string> = new Set(['paragraph', 'atxHeading', 'codeFenced', 'tableData']);

/** It may yet open a link, a code span or a tag that ends beyond the window. */
const MAY_OPEN = /[[`]|<(?![ \t])/;
const DELIMITER_ROW = /^[ \t>|:]*-[ \t|:-]*\r?$/;
/** The words that make it one may lie beyond the window. */
const MAY_BE_MARKER = new RegExp(`^${MARKER_PREFIX}\\[//\\][^\\r\\n]*`, 'gm');
const WIDE = /[\u0100-\ud7ff]{2}/y;

/** The last place in plain text where a cut parts no address: after a space, or in a script that has none. Else 0. */
function lastJoint(text: string): number {
  const space = text.trimEnd().lastIndexOf(' ');
  WIDE.lastIndex = text.length - 2;
  return !text.includes(':', space) && WIDE.test(text) ? text.length - 1 : space + 1;
}

function lineStartAt(source: string, at: number): number {
  let start = at;
  while (start > 0 && source[start - 1] !== '\n' && source[start - 1] !== '\r') start--;
  return start;
}

/** A made-up line, and where the real line that it stands for starts. */
type Line = [lineStart: number, text: string];

interface Open {
  token: Token;
  /** The lines that open it. */
  lines: Line[];
}

class RestartFinder {
  found: { at: number; lines: Line[]; ending: string } | null = null;
  private readonly open: Open[] = [];
  /** The block that ended last, and the lines that opened it. */
  private previous: { token: Token; lines: Line[] } | null = null;
  /** Set once the text so far may turn out to be part of something that ends beyond the window. */
  private isTainted = false;
  private isPastLineStart = false;

  /** Blocks that start past `settled` may turn out otherwise once the rest of their line is read. */
  constructor(
    private readonly source: string,
    private readonly settled: number,
    private readonly mayCutText: (at: number) => boolean,
  ) {}

  exit(token: Token): void {
    if (BLOCKS.includes(token.type)) this.previous = { token, lines: this.lines };
    if (this.open.at(-1)?.token.type === token.type) this.open.pop();
  }

  enter(token: Token): void {
    const { type, start } = token;
    const parent = this.open.at(-1);
    if (INLINE_HOLDERS.includes(type)) [this.isTainted, this.isPastLineStart] = [false, false];
    if (parent && INLINE_HOLDERS.includes(parent.token.type)) this.offerInline(token);
    else if (parent) this.enterPart(token, parent);
    if (BLOCKS.includes(type) && type !== 'codeIndented') this.offerBlock(start);
    if (LEAVES.includes(type)) return;
    const opener = OPENERS[type];
    this.open.push({ token, lines: opener === undefined ? [] : [this.lineUpTo(start, opener)] });
  }

  private get lines(): Line[] {
    return this.open.flatMap(({ lines }) => lines);
  }

  private enterPart(token: Token, parent: Open): void {
    const { type, start, end } = token;
    const holder = parent.token.type;
    switch (type) {
      case 'listItemPrefix':
        this.enterItem(token, parent);
        break;
      case 'data':
        // Code or a tag that opens within a link's text would undo the link.
        this.isTainted ||= MAY_OPEN.test(this.source.slice(start, end).replaceAll('[', ''));
        break;
      case 'definition':
      case 'paragraph':
        this.enterContent(token, parent);
        break;
      case 'codeFlowValue':
        if (holder === 'codeFenced') this.offerLine(start);
        break;
      case 'tableRow':
        if (holder === 'table') this.offerLine(start);
        break;
      case 'codeFencedFenceSequence':
        // Only the opening fence leads the next window.
        if (!parent.lines.length) parent.lines = [this.lineUpTo(end, '')];
        break;
      case 'tableDelimiterRow':
        this.enterDelimiterRow(start);
    }
  }

  /** Reading can go on from the item's own line, or within it after a made-up item that holds an empty heading. */
  private enterItem({ start, end }: Token, list: Open): void {
    list.lines = [];
    this.offerBlock(start);
    const endsInSpace = /\s/.test(this.source.charAt(end - 1));
    list.lines = [this.lineUpTo(end, endsInSpace ? '#' : ' #')];
  }

  private enterContent({ type, start }: Token, content: Open): void {
    const isDefinition = type === 'definition';
    const followsDefinition = content.token.start < start;
    if (isDefinition && followsDefinition) this.offerLine(start);
    // It may be the start of the title of the definition above it.
    this.isTainted = !isDefinition && followsDefinition && /["'(]/.test(this.source.charAt(start));
    // A made-up definition has a title, or it could take the next line for one.
    content.lines = [this.lineUpTo(content.token.start, isDefinition ? '[//]: # (a)' : 'a')];
  }

  /** A header that lacks its list's indent is still in the list, which only the text above it can tell. */
  private enterDelimiterRow(start: number): void {
    const lines = this.open.at(-2)?.lines ?? [];
    const [header, delimiter] = [lines[0], this.lineUpTo(start, '|-|')];
    if (header && header[1].length < delimiter[1].length) lines[0] = [header[0], this.lineUpTo(start, '|a|')[1]];
    lines.push(delimiter);
  }

  private lineUpTo(at: number, text: string): Line {
    const start = lineStartAt(this.source, at);
    return [start, this.source.slice(start, at) + text];
  }

  /** What opens earlier on that line is read again with it. */
  private offerLine(at: number): void {
    const lineStart = lineStartAt(this.source, at);
    const lines = this.lines.filter(([start]) => start < lineStart);
    if (lineStart < this.settled) this.found = { at: lineStart, lines, ending: '\n' };
  }

  /** Right after text, a table or indented code, fewer things may start a block, so that is part of the state. */
  private offerBlock(at: number): void {
    const { token, lines = [] } = this.previous ?? {};
    const lineStart = lineStartAt(this.source, at);
    switch (token?.type) {
      case 'content':
        // The cut comes before the text's line break, so that the lead ends in text too.
        if (lineStart < this.settled && this.mayCutText(token.end)) this.found = { at: token.end, lines, ending: '' };
        break;
      case 'table': {
        const followsBlankLine = lineStart > token.end + 1 && this.source[token.end] === '\n';
        if (followsBlankLine) this.offerLine(at);
        break;
      }
      case 'codeIndented':
        break;
      default:
        this.offerLine(at);
    }
  }

  private offerInline({ type, start, end }: Token): void {
    if (this.isTainted || this.open.some(({ token }) => token.type === 'tableHead')) return;
    const text = this.source.slice(start, end);
    const plain = type === 'data' ? itemAt(text.split(MAY_OPEN, 1), 0) : text;
    const joint = type === 'data' ? lastJoint(plain) : 0;
    // After a letter, what starts a line would no longer start one, and the spaces of a line break would be text.
    const isInLine = joint > 0 || (type !== 'data' && this.isPastLineStart && this.source[start - 1] !== '\\');
    if (isInLine && this.mayCutText(start + joint)) this.found = { at: start + joint, lines: this.lines, ending: '' };
    this.isPastLineStart = type !== 'lineEnding';
    // A reference may be the start of a link or a definition whose end is beyond the window.
    this.isTainted = plain !== text || ((type === 'link' || type === 'image') && !text.endsWith(')'));
  }
}

/** The last point of a window from which reading can go on, or null if it has none. `following` is the next line. */
export function findRestart(source: string, events: TokenEvent[], following: string): Restart | null {
  const lastLine = lineStartAt(source, source.length);
  // Half a line may pass for a delimiter row, and make a header of the line above.
  const settled = DELIMITER_ROW.test(source.slice(lastLine)) ? lineStartAt(source, lastLine - 2) : lastLine;
  const ahead = `${source.replace(/\n$/, '')}\n${following}`;
  // A marker that Markdown takes for text is read to the end of its line.
  const isInMarker = new Uint8Array(source.length);
  for (const { 0: line, index } of source.matchAll(MAY_BE_MARKER)) isInMarker.fill(1, index + 1, index + line.length);
  // Above a delimiter row, the made-up line could become a table's header.
  const mayCutText = (at: number): boolean =>
    at < source.length - 1 && !isInMarker[at] && !DELIMITER_ROW.test(lineAfter(ahead, at));
  const finder = new RestartFinder(source, settled, mayCutText);
  for (const [isEnter, token] of events) if (STRUCTURE.has(token.type)) finder[isEnter ? 'enter' : 'exit'](token);
  if (!finder.found) return null;
  const { at, lines, ending } = finder.found;
  // What opens on one line is opened by the innermost, whose made-up line starts as the real one does.
  const lead = [...new Map(lines).values()].join('\n');
  return { at, lead: lead && lead + ending };
}
