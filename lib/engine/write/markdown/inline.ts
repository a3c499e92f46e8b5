import { codeSpan } from '../../text/markdown';
import { escapeText, escapeUrl } from './escape';

export type InlineKind = 'strong' | 'em' | 'del' | 'sup' | 'sub' | 'code' | 'link';

interface Styled {
  kind: InlineKind | 'root';
  url: string;
  children: InlineNode[];
}

/** A string is plain text, where a line feed is a line break. */
type InlineNode = string | Styled | { kind: 'raw'; markdown: string };

const DELIMITERS = { strong: '**', em: '*', del: '~~' };
const WORD = /[^\s\p{P}\p{S}]/u;
/** Punctuation that is certainly text, and so can be moved out of emphasis. */
const LEADING_MARKS = /^(?:(?![\\*~`<[!])[\s\p{P}\p{S}])+/u;
const MOVABLE_MARK = /(?![\\*~`>)\][<_&|])[\s\p{P}\p{S}]/u;

const isWord = (character: string | undefined): boolean => character !== undefined && WORD.test(character);

/** CommonMark ignores a delimiter between a word and punctuation, as in `**Note:**Text`. Null if none would hold. */
function emphasise(
  text: string,
  delimiter: string,
  before: string | undefined,
  after: string | undefined,
): string | null {
  const start = isWord(before) ? (LEADING_MARKS.exec(text)?.[0].length ?? 0) : 0;
  let end = text.length;
  while (isWord(after) && end > start && MOVABLE_MARK.test(text[end - 1] ?? '')) end--;
  const core = text.slice(start, end);
  const opens = start > 0 || !isWord(before) || isWord(core[0]);
  const closes = end < text.length || !isWord(after) || isWord(core.at(-1));
  return core && opens && closes ? `${text.slice(0, start)}${delimiter}${core}${delimiter}${text.slice(end)}` : null;
}

function firstCharacter(node: InlineNode | undefined): string | undefined {
  if (node === undefined || typeof node === 'string') return node?.[0];
  return node.kind === 'raw' || node.kind === 'link' ? '[' : firstCharacter(node.children[0]);
}

interface Setting {
  inTable: boolean;
  inLink: boolean;
  /** Leaves out emphasis. */
  plain?: boolean;
  escape(text: string, inTable: boolean): string;
}

function renderStyled(node: Styled, setting: Setting, before: string | undefined, after: string | undefined): string {
  const { kind, children } = node;
  const [only] = children;
  // A pipe would end a table cell, and a bracket could turn a link into a definition.
  const isCode =
    kind === 'code' &&
    children.length === 1 &&
    typeof only === 'string' &&
    !only.trim().includes('\n') &&
    !(setting.inTable && only.includes('|')) &&
    !(setting.inLink && only.includes(']'));
  const whole = isCode ? only : render(children, kind === 'link' ? { ...setting, inLink: true } : setting);
  const core = whole.trim();
  if (!core) return whole;
  const lead = whole.slice(0, whole.length - whole.trimStart().length);
  const tail = whole.slice(lead.length + core.length);
  let wrapped: string | null = core;
  if (isCode) wrapped = codeSpan(core);
  else if (kind === 'link') wrapped = `[${core}](${escapeUrl(node.url)})`;
  else if (kind === 'sup' || kind === 'sub') wrapped = `<${kind}>${core}</${kind}>`;
  else if (kind === 'del')
    wrapped = emphasise(core, DELIMITERS.del, lead ? ' ' : before, tail ? ' ' : after) ?? `<del>${core}</del>`;
  else if (kind !== 'strong' && kind !== 'em') wrapped = setting.plain ? core : null;
  else if (!setting.plain) wrapped = emphasise(core, DELIMITERS[kind], lead ? ' ' : before, tail ? ' ' : after);
  // Emphasis inside was written for neighbours that are not there.
  return wrapped === null ? render(children, { ...setting, plain: true }) : lead + wrapped + tail;
}

function render(nodes: InlineNode[], setting: Setting): string {
  const parts: string[] = [];
  nodes.forEach((node, index) => {
    const last = parts.at(-1) ?? '';
    let part: string;
    if (typeof node === 'string') part = setting.escape(node, setting.inTable);
    else if (node.kind === 'raw') part = node.markdown;
    else {
      // Delimiters that touch would read as one run, so emphasis right after other emphasis is given up.
      const touches = last.endsWith('*') && Boolean(firstCharacter(node)?.trim());
      part = renderStyled(
        node,
        touches ? { ...setting, plain: true } : setting,
        last.at(-1),
        firstCharacter(nodes[index + 1]),
      );
    }
    if (part[0] === '[' && last.endsWith('!')) parts[parts.length - 1] = `${last.slice(0, -1)}\\!`;
    // So would the backticks of two code spans.
    if (part[0] === '`' && last.endsWith('`')) parts.push(' ');
    if (part) parts.push(part);
  });
  return parts.join('');
}

/** Gathers the text of one block. Styles that are still open when it ends, as a card's link is, go on into the next. */
export class InlineBuffer {
  private readonly styles: Pick<Styled, 'kind' | 'url'>[] = [];
  /** The root, and the nodes of those styles that have content in this block. */
  private path: Styled[] = [{ kind: 'root', url: '', children: [] }];
  private ending: 'start' | 'space' | 'break' | 'word' = 'start';
  private separators = 0;

  constructor(private readonly escaper: Setting['escape'] = escapeText) {}

  get isEmpty(): boolean {
    return this.ending === 'start';
  }

  get endsInBreak(): boolean {
    return this.ending === 'break';
  }

  /** False when the style is already open, or is inside code, and so is not to be closed. */
  open(kind: InlineKind, url = ''): boolean {
    if (this.styles.some((style) => style.kind === kind || (style.kind === 'code' && kind !== 'link'))) return false;
    this.styles.push({ kind, url });
    return true;
  }

  close(): void {
    this.styles.pop();
    this.path.length = Math.min(this.path.length, this.styles.length + 1);
  }

  /** Ends a cell of a plain table. The bar is written only if more follows on this line. */
  separate(): void {
    this.separators++;
  }

  text(source: string): void {
    if ((this.separators || this.ending !== 'word') && !source.trim()) return;
    this.writeSeparators();
    const collapsed = source.replace(/\s{2,}|[^\S ]/g, ' ');
    const text = this.ending === 'word' ? collapsed : collapsed.trimStart();
    this.append(text);
    this.ending = text.endsWith(' ') ? 'space' : 'word';
  }

  raw(markdown: string): void {
    this.writeSeparators();
    this.append({ kind: 'raw', markdown });
    this.ending = 'word';
  }

  lineBreak(): void {
    if (this.isEmpty || this.endsInBreak) return;
    this.append('\n');
    this.ending = 'break';
  }

  /** The block's lines. Empties the buffer. */
  take(inTable = false): string[] {
    const root = this.path[0];
    this.separators = 0;
    if (this.isEmpty || !root) return [];
    this.path = [{ kind: 'root', url: '', children: [] }];
    this.ending = 'start';
    return render(root.children, { inTable, inLink: false, escape: this.escaper })
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  }

  private writeSeparators(): void {
    if (!this.separators) return;
    // Inside a code span, the bar would read as part of the code.
    const code = this.path.findIndex(({ kind }) => kind === 'code');
    if (code > 0) this.path.length = code;
    this.append(`${this.ending === 'word' ? ' ' : ''}${'| '.repeat(this.separators)}`, this.path.length - 1);
    this.separators = 0;
    this.ending = 'space';
  }

  private append(content: InlineNode, depth = this.styles.length): void {
    let { children } = this.path.at(-1) ?? { children: [] as InlineNode[] };
    for (const { kind, url } of this.styles.slice(this.path.length - 1, depth)) {
      const last = children.at(-1);
      const continues = typeof last === 'object' && last.kind === kind && last.url === url;
      const node: Styled = continues ? last : { kind, url, children: [] };
      if (!continues) children.push(node);
      this.path.push(node);
      children = node.children;
    }
    const last = children.at(-1);
    if (typeof last === 'string' && typeof content === 'string') children[children.length - 1] = last + content;
    else children.push(content);
  }
}
