import { decodeString } from 'micromark-util-decode-string';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import type { Span } from '../text/lines';
import type { Role } from './elements';
import { type MarkdownChunk, tokenizeMarkdown } from './markdown-events';
import { TooTangledError } from './markdown-limit';
import type { Token } from './markdown-restart';
import { MARKER_LIKE_LINE, MARKER_PREFIX, type Marker, readMarker } from './marker';
import { readRawHtml } from './raw-html';

/** The text of one paragraph, heading, cell or code block. */
export interface BodyBlock extends Span {
  text: string;
  /** The index of the marker that it follows, or -1. */
  marker: number;
  isTableHeader: boolean;
  roles: Role[];
}

export interface BodyLink extends Span {
  url: string;
  kind: 'link' | 'image' | 'bare';
  /** Its text or alt text. Empty in raw HTML. */
  label: string;
  marker: number;
}

export interface BodyTable extends Span {
  header: BodyBlock[];
  columns: BodyBlock[][];
}

export interface BodyCode extends Span {
  text: string;
  isBlock: boolean;
  /** In GitHub's spelling of a formula: between dollar signs, or in a `math` fence. */
  isMath: boolean;
}

export interface Body {
  markers: Marker[];
  blocks: BodyBlock[];
  links: BodyLink[];
  tables: BodyTable[];
  code: BodyCode[];
  /** Text that is not shown, though an agent reads it: titles, and definitions used as comments. */
  asides: BodyBlock[];
}

const BLOCK_TOKENS = new Set([
  'paragraph',
  'atxHeading',
  'setextHeading',
  'codeFenced',
  'codeIndented',
  'tableHeader',
  'tableData',
  'htmlFlow',
]);
/** Whatever is inside these is syntax or alt text. */
const SILENT_TOKENS = new Set([
  'definition',
  'resource',
  'reference',
  'image',
  'codeFencedFence',
  'htmlText',
  'htmlFlow',
]);
const CODE_TOKENS = new Set(['codeFlowValue', 'codeTextData']);
const CODE_HOLDERS = new Set(['codeFenced', 'codeIndented', 'codeText']);
const ROLE_OF_TOKEN = new Map<string, Role>([
  ['atxHeading', 'heading'],
  ['setextHeading', 'heading'],
  ['listOrdered', 'list'],
  ['listUnordered', 'list'],
]);

const NESTING_TOKENS = new Set([...BLOCK_TOKENS, ...SILENT_TOKENS, ...CODE_HOLDERS, ...ROLE_OF_TOKEN.keys(), 'link']);
const READ_TOKENS = new Set([
  ...NESTING_TOKENS,
  ...CODE_TOKENS,
  ...'tableHead tableRow resourceTitleString definitionTitleString data characterEscapeValue autolinkEmail autolinkProtocol characterReference lineEnding'.split(
    ' ',
  ),
  ...'definitionLabelString definitionDestinationString labelText referenceString resourceDestinationString'.split(' '),
]);

const ENDS_IN_MARKER_PREFIX = new RegExp(`(?:^|[\\r\\n])${MARKER_PREFIX}$`);

type Destination = Span & { url: string };

interface OpenLink {
  kind: 'link' | 'image';
  /** The name of its definition, if it turns out to be a reference. */
  label: string;
  text: string;
  destination: Destination | null;
}

class BodyReader {
  readonly body: Body = { markers: [], blocks: [], links: [], tables: [], code: [], asides: [] };
  private readonly definitions = new Map<string, Destination>();
  private readonly references: (OpenLink & { marker: number })[] = [];
  private readonly openLinks: OpenLink[] = [];
  private block: BodyBlock | null = null;
  private code: BodyCode | null = null;
  private readonly roles: Role[] = [];
  private definitionLabel = '';
  private column = 0;
  private isInCell = false;
  private silence = 0;
  private source = '';
  private offset = 0;
  private markerLines: RegExpExecArray[] = [];
  private nextMarkerLine = 0;
  /** The end of a marker that CommonMark took for text. */
  private skipUntil = 0;

  read({ source, offset, events }: MarkdownChunk, bodyStart: number): void {
    this.source = source;
    this.offset = bodyStart + offset;
    this.markerLines = source.includes('[//]') ? [...source.matchAll(MARKER_LIKE_LINE)] : [];
    this.nextMarkerLine = 0;
    this.skipUntil = 0;
    for (const [isEnter, token] of events) {
      if (isEnter) this.enter(token);
      else this.exit(token);
    }
  }

  finish(): Body {
    for (const { label, text, kind, marker } of this.references) {
      const definition = this.definitions.get(normalizeIdentifier(label));
      if (definition) this.addLink(definition, kind, text, marker);
    }
    return this.body;
  }

  private slice(token: Token): string {
    return this.source.slice(token.start, token.end);
  }

  private destination(token: Token, url: string): Destination {
    return { start: this.offset + token.start, end: this.offset + token.end, url };
  }

  private addLink({ start, end, url }: Destination, kind: BodyLink['kind'], label = '', marker = this.marker): void {
    this.body.links.push({ start, end, url, kind, label, marker });
  }

  private get marker(): number {
    return this.body.markers.length - 1;
  }

  private enter(token: Token): void {
    const { type } = token;
    if (BLOCK_TOKENS.has(type)) {
      this.block = null;
      this.isInCell = type.startsWith('table');
    }
    if (SILENT_TOKENS.has(type)) this.silence++;
    if (CODE_HOLDERS.has(type) && !this.silence) this.code = this.addCode(token, '', type !== 'codeText');
    const role = ROLE_OF_TOKEN.get(type);
    if (role) this.roles.push(role);
    switch (type) {
      case 'definition':
        this.readDefinition(token);
        return;
      case 'link':
      case 'image':
        this.catchVisibleMarker(token.start + 1, false);
        this.openLinks.push({ kind: type, label: '', text: '', destination: null });
        return;
      case 'tableHead':
        this.body.tables.push({
          start: this.offset + token.start,
          end: this.offset + token.end,
          header: [],
          columns: [],
        });
        return;
      case 'tableRow':
        this.column = 0;
        return;
      case 'tableHeader':
      case 'tableData':
        this.readCell(token);
        return;
      case 'resourceTitleString':
      case 'definitionTitleString':
        this.readAside(token);
        return;
      case 'htmlFlow':
      case 'htmlText':
        this.readHtml(token);
        return;
      case 'data':
      case 'characterEscapeValue':
      case 'codeTextData':
      case 'codeFlowValue':
      case 'autolinkEmail':
      case 'autolinkProtocol':
        this.readText(token);
        return;
      case 'characterReference':
        this.addText(token, decodeString(this.slice(token)));
        return;
      case 'lineEnding':
        if (this.block) this.block.text += '\n';
        if (this.code) this.code.text += '\n';
        return;
      default:
        this.readLinkPart(token);
    }
  }

  private exit(token: Token): void {
    const { type } = token;
    if (BLOCK_TOKENS.has(type)) this.block = null;
    if (SILENT_TOKENS.has(type)) this.silence--;
    if (CODE_HOLDERS.has(type)) this.code = null;
    if (ROLE_OF_TOKEN.has(type)) this.roles.pop();
    if (type !== 'link' && type !== 'image') return;
    const link = this.openLinks.pop();
    if (!link || token.start < this.skipUntil) return;
    if (link.destination) this.addLink(link.destination, link.kind, link.text);
    else this.references.push({ ...link, marker: this.marker });
  }

  private readCell(token: Token): void {
    const table = this.body.tables.at(-1);
    const cell = this.startBlock(token, token.type === 'tableHeader');
    if (cell.isTableHeader) {
      table?.header.push(cell);
      table?.columns.push([]);
    }
    table?.columns[this.column++]?.push(cell);
  }

  private readAside(token: Token): void {
    const text = this.slice(token);
    if (text.startsWith('ames:zone')) return;
    const span = { start: this.offset + token.start, end: this.offset + token.end };
    this.body.asides.push({ ...span, text, marker: this.marker, isTableHeader: false, roles: [] });
  }

  private readLinkPart(token: Token): void {
    const link = this.openLinks.at(-1);
    const { type } = token;
    if (type === 'definitionLabelString') this.definitionLabel = normalizeIdentifier(this.slice(token));
    else if (type === 'definitionDestinationString' && !this.definitions.has(this.definitionLabel)) {
      this.definitions.set(this.definitionLabel, this.destination(token, decodeString(this.slice(token))));
    } else if (!link) return;
    else if (type === 'labelText' && link.kind === 'image') link.label = link.text = this.slice(token);
    else if (type === 'labelText' || type === 'referenceString') link.label = this.slice(token);
    else if (type === 'resource') link.destination = this.destination(token, '');
    else if (type === 'resourceDestinationString')
      link.destination = this.destination(token, decodeString(this.slice(token)));
  }

  private readDefinition(token: Token): void {
    const source = this.slice(token);
    this.catchVisibleMarker(token.end, true);
    if (/\s["'(]\s*ames ?: ?zone/i.test(source))
      this.body.markers.push(readMarker(source, this.offset + token.start, true));
  }

  /** Passes the marker-like lines that start before `offset`, and records those that render as text. */
  private catchVisibleMarker(offset: number, isHarmless: boolean): void {
    for (
      let line = this.markerLines[this.nextMarkerLine];
      line && line.index < offset;
      line = this.markerLines[++this.nextMarkerLine]
    ) {
      const before = this.source.slice(Math.max(0, line.index - 200), line.index);
      if (isHarmless || !ENDS_IN_MARKER_PREFIX.test(before)) continue;
      this.body.markers.push(readMarker(line[0], this.offset + line.index, false));
      this.skipUntil = line.index + line[0].length;
      this.block = null;
    }
  }

  private readText(token: Token): void {
    if (this.silence) return;
    const isCode = CODE_TOKENS.has(token.type);
    this.catchVisibleMarker(token.end, isCode);
    // In a table, even code escapes its bars.
    const text = isCode && this.isInCell ? this.slice(token).replaceAll('\\|', '|') : this.slice(token);
    this.addText(token, text);
    if (isCode || this.openLinks.length || !text.includes(':')) return;
    const urls = token.type === 'autolinkProtocol' ? /.+/g : /https?:\/\/[^\s<>]*[^\s<>.,;:!?)"'*_~]/g;
    for (const found of text.matchAll(urls)) {
      const start = this.offset + token.start + found.index;
      this.addLink({ start, end: start + found[0].length, url: found[0] }, 'bare');
    }
  }

  private readHtml(token: Token): void {
    if (this.silence > 1) return;
    const { text, links, roles, listings } = readRawHtml(this.unquoted(token).replace(MARKER_LIKE_LINE, ''));
    for (const listing of listings) this.addCode(token, listing, true);
    for (const { url, isImage } of links) {
      this.addLink(this.destination(token, url), isImage ? 'image' : 'link');
    }
    if (this.block || text.trim()) {
      const block = this.block ?? this.startBlock(token);
      block.text += text;
      block.roles = [...new Set([...block.roles, ...roles])];
    }
    this.catchVisibleMarker(token.end, false);
  }

  /** A token's source, without what the quotes and lists around it put before each of its later lines. */
  private unquoted(token: Token): string {
    const source = this.slice(token);
    if (token.type !== 'htmlFlow') return source;
    const indent = token.start - this.source.lastIndexOf('\n', token.start) - 1;
    return indent ? source.replace(new RegExp(`\\n[ >]{0,${indent}}`, 'g'), '\n') : source;
  }

  private addCode(token: Token, text: string, isBlock: boolean): BodyCode {
    const { start, end } = token;
    const isMath = isBlock
      ? /^[`~]+ *math\s/.test(this.source.slice(start, start + 40))
      : this.source[start - 1] === '$' && this.source[end] === '$';
    const code = { start: this.offset + start, end: this.offset + end, text, isBlock, isMath };
    this.body.code.push(code);
    return code;
  }

  private startBlock(token: Token, isTableHeader = false): BodyBlock {
    this.block = {
      start: this.offset + token.start,
      end: this.offset + token.end,
      text: '',
      marker: this.marker,
      isTableHeader,
      roles: [...new Set(this.roles)],
    };
    this.body.blocks.push(this.block);
    return this.block;
  }

  private addText(token: Token, text: string): void {
    if (this.silence || token.start < this.skipUntil) return;
    const block = this.block ?? this.startBlock(token);
    block.text += text;
    if (this.code) this.code.text += text;
    const link = this.openLinks.at(-1);
    if (link) link.text += text;
    block.end = this.offset + token.end;
  }
}

/** Spans count from the start of `text`, of which the body is the part from `bodyStart` on. */
export function parseBody(text: string, bodyStart: number, window?: number): Body | 'too-tangled' {
  const reader = new BodyReader();
  try {
    for (const chunk of tokenizeMarkdown(text.slice(bodyStart), { enter: READ_TOKENS, exit: NESTING_TOKENS }, window))
      reader.read(chunk, bodyStart);
  } catch (error) {
    if (error instanceof TooTangledError) return 'too-tangled';
    throw error;
  }
  return reader.finish();
}
