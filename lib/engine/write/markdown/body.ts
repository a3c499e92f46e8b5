import { NO_ZONE, type Visitor, walk } from '../../ames/containers';
import { isTuple, type Policy, widenedUses } from '../../ames/policy';
import { markerLine } from '../../ames/snippets';
import { linkUrl } from '../../parse/addresses';
import { codeText } from '../../parse/code';
import { BLOCK_TAGS, CODE_TAGS, holdsNoMarker, isUnseen, NESTING_TAGS, UNRENDERED_TAGS } from '../../parse/elements';
import { attribute, childElements, type HtmlNode, htmlTree, isElement } from '../../parse/html';
import { BlockWriter, type List } from './blocks';
import { type Enclosure, enclose, paragraph, preformatted } from './enclosures';
import { InlineBuffer } from './inline';
import type { MediaWriter } from './media';
import type { InlineKind } from './render-inline';

export interface BodyPlan {
  document: HtmlNode;
  base: string;
  page: Policy;
  zones: { name: string; policy: Policy }[];
  media: MediaWriter;
}

/** Content that flat markers would have put under a wider tuple than its own. */
export interface Omission {
  /** The zone that holds it, or -1 for the page. */
  zone: number;
  /** The zone whose marker it would have followed. */
  under: number;
}

const STYLES = new Map<string, InlineKind>([
  ...['strong', 'b', 'dt'].map((tag) => [tag, 'strong'] as const),
  ...['em', 'i'].map((tag) => [tag, 'em'] as const),
  ...['del', 's', 'strike'].map((tag) => [tag, 'del'] as const),
  ...[...CODE_TAGS].map((tag) => [tag, 'code'] as const),
  ['sup', 'sup'],
  ['sub', 'sub'],
]);
const MEDIA_TAGS = new Set(['img', 'video', 'audio', 'source', 'embed']);
const LIST_TAGS = new Set(['ul', 'ol', 'menu', 'dl']);
const SPACED_TAGS = new Set(['button', 'label', 'input', 'select']);

const MATH_SIGNS = new Map(Object.entries({ mfrac: '/', msup: '^', msub: '_' }));

const isFirstElement = (node: HtmlNode): boolean =>
  'parentNode' in node && node.parentNode?.childNodes.find(isElement) === node;

function wholeNumber(text: string | null): number | null {
  return text !== null && /^\s*\d{1,8}\s*$/.test(text) ? Number(text) : null;
}

function listOf(node: HtmlNode, tag: string): List {
  const reversed = attribute(node, 'reversed') !== null;
  const next = wholeNumber(attribute(node, 'start')) ?? (reversed ? childElements(node, 'li').length : 1);
  return { ordered: tag === 'ol', next, step: reversed ? -1 : 1 };
}

/** Section 4's traversal: a marker at each container, and the content between them as Markdown. */
class Translator implements Visitor<HtmlNode> {
  readonly blocks = new BlockWriter();
  readonly omissions = new Map<string, Omission>();
  private readonly inline: InlineBuffer;
  private readonly lists: List[] = [{ ordered: false, next: 1, step: 1 }];
  /** What to undo when each element ends, innermost last. */
  private readonly endings: { node: HtmlNode; end(): void }[] = [];
  private enclosure: Enclosure | null = null;
  private inTable = false;
  private unseen: HtmlNode | null = null;
  private latestZone = NO_ZONE;
  /** The zone whose marker was written last. */
  private marked = NO_ZONE;

  constructor(private readonly plan: BodyPlan) {
    this.inline = new InlineBuffer(plan.media.escape);
  }

  enter(node: HtmlNode, tag: string, zone: number, opens: boolean): void {
    if (opens) this.latestZone = zone;
    if (MEDIA_TAGS.has(tag)) this.addMedia(node, tag, zone);
    if (!this.unseen && (UNRENDERED_TAGS.has(tag) || isUnseen(node, tag))) this.unseen = node;
    if (this.enclosure) this.enclosure.edge(node, tag, true);
    else if (tag === 'br') this.addBreak();
    else if (BLOCK_TAGS.has(tag)) this.enterBlock(node, tag, zone);
    if (SPACED_TAGS.has(tag)) this.inline.text(' ');

    if (tag.startsWith('math:')) this.enterMath(node, zone);

    const url = tag === 'a' ? linkUrl(attribute(node, 'href'), this.plan.base) : null;
    const style = url ? 'link' : STYLES.get(tag);
    if (style && this.inline.open(style, url ?? '')) this.onLeave(node, () => this.inline.close());
  }

  leave(node: HtmlNode, tag: string): void {
    const wasEnclosed = this.enclosure !== null;
    if (!wasEnclosed && BLOCK_TAGS.has(tag) && tag !== 'td' && tag !== 'th') this.endParagraph();
    while (this.endings.at(-1)?.node === node) this.endings.pop()?.end();
    this.enclosure?.edge(node, tag, false);
    if (SPACED_TAGS.has(tag)) this.inline.text(' ');
    if (node === this.unseen) this.unseen = null;
  }

  text(_node: HtmlNode, text: string, zone: number): void {
    if (this.unseen || this.enclosure?.isRead) return;
    const kept = zone === this.marked || !text.trim() || this.mayWrite(zone) ? text : ' ';
    this.inline.text(kept);
  }

  endParagraph(): void {
    this.blocks.write(paragraph(this.inline.take()), 'text');
  }

  private onLeave(node: HtmlNode, end: () => void): void {
    this.endings.push({ node, end });
  }

  private mayWrite(zone: number): boolean {
    const { zones, page } = this.plan;
    if (!widenedUses(zones[zone]?.policy ?? page, zones[this.marked]?.policy ?? page).length) return true;
    this.omissions.set(`${zone} ${this.marked}`, { zone, under: this.marked });
    return false;
  }

  private writeMarkers(): void {
    while (this.marked < this.latestZone) {
      const { name = '', policy } = this.plan.zones[++this.marked] ?? {};
      this.blocks.write([markerLine(name, isTuple(policy) && policy !== this.plan.page ? policy : null)], 'marker');
    }
  }

  /** Without a sign between its parts, one half would read as twelve. */
  private enterMath(node: HtmlNode, zone: number): void {
    const sign = MATH_SIGNS.get(('parentNode' in node && node.parentNode?.nodeName) || '');
    if (!sign) return;
    if (!isFirstElement(node)) this.text(node, sign, zone);
    if (childElements(node).length < 2) return;
    this.text(node, '(', zone);
    this.onLeave(node, () => this.text(node, ')', zone));
  }

  private addBreak(): void {
    if (this.unseen) return;
    if (this.inline.endsInBreak) this.endParagraph();
    else this.inline.lineBreak();
  }

  private addMedia(node: HtmlNode, tag: string, zone: number): void {
    // A player's fallback text is unseen, but its sources are not.
    const isPlayerSource =
      tag === 'source' &&
      'parentNode' in node &&
      node.parentNode === this.unseen &&
      attribute(this.unseen ?? node, 'hidden') === null;
    const isPlayer = (tag === 'video' || tag === 'audio') && attribute(node, 'hidden') === null;
    if (
      (this.unseen && !isPlayerSource) ||
      (!isPlayer && isUnseen(node, tag)) ||
      this.enclosure?.isRead ||
      !this.mayWrite(zone)
    )
      return;
    const { media, zones, page } = this.plan;
    const markdown = media.markdownFor(
      node,
      tag,
      this.inTable,
      widenedUses(zones[zone]?.policy ?? page, page).length > 0,
    );
    if (markdown) this.inline.raw(markdown);
  }

  private enterBlock(node: HtmlNode, tag: string, zone: number): void {
    // A table with no header row is ordinary flow, a row to a line.
    if (tag === 'td' || tag === 'th') {
      if (!isFirstElement(node)) this.inline.separate();
      return;
    }
    this.endParagraph();
    this.writeMarkers();
    if (holdsNoMarker(node, tag)) this.enterEnclosure(node, tag, zone);
    else if (tag === 'hr' && !this.unseen) this.blocks.write(['***'], 'other');
    else if (LIST_TAGS.has(tag)) {
      // A list put straight inside a list is shown as part of the item before it.
      if (this.blocks.reopenItemOf(this.lists.at(-1))) this.onLeave(node, () => this.blocks.close());
      this.lists.push(listOf(node, tag));
      this.onLeave(node, () => this.lists.pop());
    } else if (NESTING_TAGS.has(tag)) {
      const list = tag === 'blockquote' ? undefined : this.lists.at(-1);
      const number = wholeNumber(attribute(node, 'value')) ?? list?.next ?? 1;
      if (list) list.next = Math.max(0, number + list.step);
      if (this.blocks.open(list ? { list, number } : null)) this.onLeave(node, () => this.blocks.close());
    }
  }

  private readCode(pre: HtmlNode, zone: number): string {
    if (this.unseen) return '';
    const mayShow = (container: number): boolean =>
      this.mayWrite(container === NO_ZONE ? zone : this.latestZone + 1 + container);
    return codeText(pre, { omits: isUnseen, mayShow });
  }

  private enterEnclosure(node: HtmlNode, tag: string, zone: number): void {
    const enclosure = tag === 'pre' ? preformatted(node, this.readCode(node, zone)) : enclose(tag, this.inline);
    this.enclosure = enclosure;
    this.inTable = tag === 'table';
    this.onLeave(node, () => {
      for (const lines of enclosure.finish())
        this.blocks.write(lines, tag === 'table' || tag === 'pre' ? 'other' : 'text');
      this.enclosure = null;
      this.inTable = false;
      this.writeMarkers();
    });
  }
}

export function translateBody(plan: BodyPlan): { markdown: string; omissions: Omission[] } {
  const translator = new Translator(plan);
  walk(plan.document, htmlTree, translator);
  translator.endParagraph();
  return { markdown: translator.blocks.toString(), omissions: [...translator.omissions.values()] };
}
