// The page's content in the order that a flat translation gives it.
import { NO_ZONE, type Visitor, walk } from '../ames/containers';
import { isPixel, mediaAddresses } from './addresses';
import {
  BLOCK_TAGS,
  CODE_TAGS,
  HEADING_TAGS,
  headerRow,
  holdsNoMarker,
  isOptional,
  isUnseen,
  MAX_NESTING,
  NESTING_TAGS,
  type Role,
  UNRENDERED_TAGS,
} from './elements';
import type { SourceBlock, Target, TextFlow, TextPiece } from './flow';
import { attribute, type HtmlNode, htmlTree } from './html';

export function blockText(block: SourceBlock, withOptional = true): string {
  let text = '';
  for (const piece of block.pieces) if (withOptional || !piece.optional) text += piece.text;
  return text;
}

type Context =
  | 'unrendered'
  | 'unseen'
  | 'optional'
  | 'enclosure'
  | 'label'
  | 'header'
  | 'cell'
  | 'code'
  | 'formula'
  | 'sup'
  | 'link';

const HAS_WORDS = /[\p{L}\p{N}]/u;
const isFetched = (url: string): boolean => !/^(?!https?:)[a-z][a-z\d+.-]*:/i.test(url);

class FlowReader implements Visitor<HtmlNode> {
  readonly flow: TextFlow = { blocks: [], tables: [], labels: [], listings: [], codeSpans: [], targets: [] };
  /** The outermost open element of each kind. */
  private readonly open: Partial<Record<Context, HtmlNode | undefined>> = {};
  private readonly opened: Context[] = [];
  /** The open list items and quotes. */
  private readonly nesting: HtmlNode[] = [];
  private latestZone = NO_ZONE;
  private segment = NO_ZONE;
  private headerRow: HtmlNode | null = null;
  private column = -1;
  // What further text joins.
  private block: SourceBlock | null = null;
  private link: Target | null = null;
  private codeSpan: TextFlow['codeSpans'][number] | null = null;
  private formula: TextPiece | null = null;
  private lastSup: HtmlNode | undefined;

  enter(node: HtmlNode, tag: string, zone: number, opens: boolean): void {
    if (opens) this.latestZone = zone;
    if (!this.open.enclosure) this.segment = this.latestZone;
    if (UNRENDERED_TAGS.has(tag)) this.begin('unrendered', node);
    if (isOptional(node, tag)) {
      this.begin('optional', node);
      if (isUnseen(node, tag)) this.begin('unseen', node);
      this.codeSpan = null;
    }
    if (BLOCK_TAGS.has(tag) || tag === 'thead') this.enterBlock(node, tag, zone);
    else if (CODE_TAGS.has(tag)) this.begin('code', node);
    else if (tag === 'math:math') this.begin('formula', node);
    else if (tag === 'sup') this.begin('sup', node);
    else if (tag === 'a' && attribute(node, 'href') !== null) this.begin('link', node);
    else if (tag === 'img') this.addImage(node, zone);
    else if (tag === 'br' || tag === 'input') {
      this.codeSpan = null;
      this.text(node, ' ', zone);
    }
  }

  leave(node: HtmlNode, tag: string): void {
    if (BLOCK_TAGS.has(tag)) this.endBlock();
    if (node === this.nesting.at(-1)) this.nesting.pop();
    for (let last = this.opened.at(-1); last && this.open[last] === node; last = this.opened.at(-1)) {
      this.open[last] = undefined;
      this.opened.pop();
      if (last === 'enclosure') this.segment = this.latestZone;
      if (last === 'link') this.link = null;
      if (last === 'code') this.codeSpan = null;
      if (last === 'formula') this.formula = null;
    }
  }

  text(node: HtmlNode, text: string, zone: number): void {
    const { unrendered, optional, code, formula, link } = this.open;
    if (unrendered || (!this.block && !text.trim())) return;
    const block = this.block ?? this.startBlock(node, zone);
    const isCode = code && !optional && !formula && !this.isInListing;
    if (isCode) this.addCode(block, text);
    if (link) this.addToLink(link, zone, text, HAS_WORDS.test(text));
    if (formula) this.addToFormula(block, text);
    else {
      this.markPower(block, text);
      this.addPiece(block, text, Boolean(optional));
    }
  }

  private get isInListing(): boolean {
    return this.open.enclosure?.nodeName === 'pre';
  }

  private begin(context: Context, node: HtmlNode): void {
    if (this.open[context]) return;
    this.open[context] = node;
    this.opened.push(context);
  }

  private endBlock(): void {
    this.block = this.link = this.codeSpan = this.formula = null;
  }

  private enterBlock(node: HtmlNode, tag: string, zone: number): void {
    this.endBlock();
    if (tag === 'th' || tag === 'thead') this.begin('label', node);
    if (node === this.headerRow) this.begin('header', node);
    if (this.open.enclosure?.nodeName === 'table') this.enterTablePart(node, tag);
    if (this.open.enclosure) return;
    if (NESTING_TAGS.has(tag)) this.nesting.push(node);
    if (!holdsNoMarker(node, tag)) return;
    this.begin('enclosure', node);
    if (tag === 'pre') this.flow.listings.push({ node, blocks: [] });
    if (tag === 'table') {
      this.headerRow = headerRow(node);
      this.flow.tables.push({ node, zone, header: [], columns: [], hasSpans: false });
    }
  }

  private enterTablePart(node: HtmlNode, tag: string): void {
    const table = this.flow.tables.at(-1);
    if (!table || this.open.cell) return;
    if (tag === 'tr') this.column = -1;
    if (tag !== 'td' && tag !== 'th') return;
    this.begin('cell', node);
    table.columns[++this.column] ??= [];
    table.hasSpans ||= ['colspan', 'rowspan'].some((name) => (attribute(node, name) ?? '1') !== '1');
  }

  private roles(): Partial<Record<Role, HtmlNode>> {
    const { enclosure } = this.open;
    if (enclosure) return HEADING_TAGS.has(enclosure.nodeName) ? { heading: enclosure } : {};
    const item = this.nesting.slice(0, MAX_NESTING).findLast(({ nodeName }) => nodeName === 'li');
    return item && 'parentNode' in item ? { list: item.parentNode ?? item } : {};
  }

  private startBlock(node: HtmlNode, zone: number): SourceBlock {
    const { flow, open, segment } = this;
    const block = { zone, segment, enclosed: Boolean(open.enclosure), roles: this.roles(), pieces: [], node };
    flow.blocks.push(block);
    if (open.label) flow.labels.push(block);
    if (open.header) flow.tables.at(-1)?.header.push(block);
    if (open.cell) flow.tables.at(-1)?.columns[this.column]?.push(block);
    if (this.isInListing) flow.listings.at(-1)?.blocks.push(block);
    this.block = block;
    return block;
  }

  private addPiece({ pieces }: SourceBlock, text: string, optional: boolean): void {
    const last = pieces.at(-1);
    // Optional pieces stay apart, since a translation may keep one and drop the next.
    if (last && !last.optional && !last.isFormula && !optional) last.text += text;
    else pieces.push({ text, optional, isUnseen: Boolean(this.open.unseen), isFormula: false });
  }

  /** Without a sign, ten cubed would read as 103. A footnote's number needs none. */
  private markPower(block: SourceBlock, text: string): void {
    const { sup, link, code, optional } = this.open;
    if (!(sup || this.lastSup) || !text.trim()) return;
    const isPower = sup && sup !== this.lastSup && !code && !this.isInListing && !/^\s*\p{L}/u.test(text);
    if (isPower) this.addPiece(block, '^', Boolean(link || optional || this.lastSup));
    this.lastSup = sup;
  }

  private addToFormula(block: SourceBlock, text: string): void {
    if (this.open.unseen || !this.formula) {
      const piece = { text, optional: Boolean(this.open.optional), isUnseen: Boolean(this.open.unseen) };
      block.pieces.push({ ...piece, isFormula: !piece.isUnseen });
      if (!piece.isUnseen) this.formula = block.pieces.at(-1) ?? null;
    } else this.formula.text += text;
  }

  private addCode(block: SourceBlock, text: string): void {
    if (this.codeSpan) this.codeSpan.text += text;
    else {
      this.codeSpan = { block, text };
      this.flow.codeSpans.push(this.codeSpan);
    }
  }

  private addTarget(kind: Target['kind'], node: HtmlNode, zone: number, urls: string[]): Target {
    const { segment, block } = this;
    const target = { kind, node, zone, segment, urls, label: '', optional: true, hidden: true, block };
    this.flow.targets.push(target);
    return target;
  }

  /** A link around several blocks is one target in each, as it is written. */
  private addToLink(node: HtmlNode, zone: number, text: string, isContent: boolean): void {
    this.link ??= this.addTarget('link', node, zone, [attribute(node, 'href') ?? '']);
    if (!this.open.unseen) this.link.label += text;
    if (this.open.optional || this.isInListing) return;
    this.link.hidden = false;
    if (text) this.link.block = this.block;
    if (isContent && !this.open.sup && !this.open.formula) this.link.optional = false;
  }

  private addImage(node: HtmlNode, zone: number): void {
    const { unrendered, optional, link } = this.open;
    const urls = mediaAddresses(node);
    if (unrendered || !urls.length) return;
    const alt = attribute(node, 'alt');
    const image = this.addTarget('image', node, zone, urls);
    image.block = null;
    image.label = alt ?? '';
    image.hidden = Boolean(optional) || this.isInListing;
    image.optional = image.hidden || alt?.trim() === '' || isPixel(node) || !urls.some(isFetched);
    if (link) this.addToLink(link, zone, '', !image.optional);
  }
}

export function readTextFlow(document: HtmlNode): TextFlow {
  const reader = new FlowReader();
  walk(document, htmlTree, reader);
  return reader.flow;
}
