// Reads a translation's tokens into blocks of text, tables and code.

import { decodeString } from 'micromark-util-decode-string';
import type { Span } from '../text/lines';
import { LINK_PARTS, LinkReader } from './body-links';
import { MarkerReader } from './body-markers';
import type { Body, BodyBlock, BodyCode } from './body-parts';
import type { Role } from './elements';
import { type MarkdownChunk, tokenizeMarkdown } from './markdown-events';
import { TooTangledError } from './markdown-limit';
import type { Token } from './markdown-restart';
import { MARKER_LIKE_LINE } from './marker';
import { readRawHtml } from './raw-html';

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
const STRUCK_TAG = /<\/?(?:del|s|strike)(?:\s[^<>]*)?>/gi;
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
  ...'tableHead tableRow listItemValue resourceTitleString definitionTitleString data characterEscapeValue autolinkEmail autolinkProtocol characterReference lineEnding'.split(
    ' ',
  ),
  ...LINK_PARTS,
]);

const WANTED = { enter: READ_TOKENS, exit: NESTING_TOKENS };

class BodyReader {
  private readonly markers = new MarkerReader();
  private readonly links = new LinkReader();
  private readonly body: Body = {
    markers: this.markers.markers,
    links: this.links.links,
    blocks: [],
    tables: [],
    code: [],
    asides: [],
  };
  private block: BodyBlock | null = null;
  private code: BodyCode | null = null;
  private readonly roles: Role[] = [];
  private number: number | undefined;
  private column = 0;
  private latestCell: BodyBlock | undefined;
  private isInCell = false;
  private silence = 0;
  private source = '';
  private offset = 0;

  read({ source, offset, events }: MarkdownChunk, bodyStart: number): void {
    this.source = source;
    this.offset = bodyStart + offset;
    this.markers.startChunk(source, this.offset);
    for (const [isEnter, token] of events) {
      if (isEnter) this.enter(token);
      else this.exit(token);
    }
  }

  finish(): Body {
    this.links.resolveReferences();
    return this.body;
  }

  private slice(token: Token): string {
    return this.source.slice(token.start, token.end);
  }

  private spanOf(token: Token): Span {
    return { start: this.offset + token.start, end: this.offset + token.end };
  }

  /** A marker that is shown as text ends the block before it. */
  private readShownMarkers(end: number): void {
    if (this.markers.readShown(end)) this.block = null;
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
        this.markers.readDefinition(token);
        return;
      case 'link':
      case 'image':
        this.readShownMarkers(token.start + 1);
        this.links.enter(type);
        return;
      case 'tableHead':
        this.body.tables.push({ ...this.spanOf(token), header: [], columns: [] });
        return;
      case 'listItemValue':
        this.number = Number(this.slice(token));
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
        if (LINK_PARTS.includes(type)) this.links.readPart(type, this.slice(token), this.spanOf(token));
    }
  }

  private exit(token: Token): void {
    const { type } = token;
    if (BLOCK_TOKENS.has(type)) this.block = null;
    if (SILENT_TOKENS.has(type)) this.silence--;
    if (CODE_HOLDERS.has(type)) this.code = null;
    if (ROLE_OF_TOKEN.has(type)) this.roles.pop();
    if (type !== 'link' && type !== 'image') return;
    this.links.exit(token.start < this.markers.shownUntil ? null : this.markers.latest);
  }

  private readCell(token: Token): void {
    const table = this.body.tables.at(-1);
    const cell = this.startBlock(token, token.type === 'tableHeader');
    cell.previousCell = this.column ? this.latestCell : undefined;
    this.latestCell = cell;
    if (cell.isTableHeader) {
      table?.header.push(cell);
      table?.columns.push([]);
    }
    table?.columns[this.column++]?.push(cell);
  }

  private readAside(token: Token): void {
    const text = this.slice(token);
    if (text.startsWith('ames:zone')) return;
    this.body.asides.push({
      ...this.spanOf(token),
      text,
      marker: this.markers.latest,
      isTableHeader: false,
      roles: [],
    });
  }

  private readText(token: Token): void {
    if (this.silence) return;
    const isCode = CODE_TOKENS.has(token.type);
    if (isCode) this.markers.passOver(token.end);
    else this.readShownMarkers(token.end);
    // In a table, even code escapes its bars.
    const text = isCode && this.isInCell ? this.slice(token).replaceAll('\\|', '|') : this.slice(token);
    this.addText(token, text);
    if (!isCode)
      this.links.readBare(text, this.offset + token.start, token.type === 'autolinkProtocol', this.markers.latest);
  }

  private readHtml(token: Token): void {
    if (this.silence > 1) return;
    const html = this.unquoted(token).replace(MARKER_LIKE_LINE, '');
    const { text, links, roles, listings } = readRawHtml(/<pre/i.test(html) ? html : html.replace(STRUCK_TAG, '~~'));
    for (const listing of listings) this.addCode(token, listing, true);
    for (const { url, isImage } of links) {
      const kind = isImage ? 'image' : 'link';
      this.body.links.push({ ...this.spanOf(token), url, kind, label: '', marker: this.markers.latest });
    }
    if (this.block || text.trim()) {
      const block = this.block ?? this.startBlock(token);
      block.text += text;
      block.roles = [...new Set([...block.roles, ...roles])];
    }
    this.readShownMarkers(token.end);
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
      marker: this.markers.latest,
      isTableHeader,
      roles: [...new Set(this.roles)],
      number: this.number,
    };
    this.number = undefined;
    this.body.blocks.push(this.block);
    return this.block;
  }

  private addText(token: Token, text: string): void {
    if (this.silence || token.start < this.markers.shownUntil) return;
    const block = this.block ?? this.startBlock(token);
    block.text += text;
    if (this.code) this.code.text += text;
    if (this.code?.isMath) block.hasFormula = true;
    this.links.addToLabel(text);
    block.end = this.offset + token.end;
  }
}

/** Spans count from the start of `text`, of which the body is the part from `bodyStart` on. */
export function parseBody(text: string, bodyStart: number, window?: number): Body | 'too-tangled' {
  const reader = new BodyReader();
  try {
    for (const chunk of tokenizeMarkdown(text.slice(bodyStart), WANTED, window)) reader.read(chunk, bodyStart);
  } catch (error) {
    if (error instanceof TooTangledError) return 'too-tangled';
    throw error;
  }
  return reader.finish();
}
