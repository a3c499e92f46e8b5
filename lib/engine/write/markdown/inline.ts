import { escapeText } from './escape';
import { type InlineKind, type InlineNode, renderInline, type Setting, type Styled } from './render-inline';

/** Gathers the text of one block. Styles that are still open when it ends, as a card's link is, go on into the next. */
export class InlineBuffer {
  private readonly styles: Pick<Styled, 'kind' | 'url'>[] = [];
  /** The root, and the nodes of those styles that have content in this block. */
  private path: Styled[] = [{ kind: 'root', url: '', children: [] }];
  private ending: 'start' | 'space' | 'break' | 'word' = 'start';
  private separators = 0;
  private owesBreak = false;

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
    this.owesBreak = false;
  }

  /** Breaks the line only if more follows in the same cell. */
  softBreak(): void {
    this.owesBreak = !this.separators;
  }

  /** Ends a row of a plain table, and drops the bars of its last cells if they are empty. */
  endRow(): void {
    this.separators = 0;
    this.lineBreak();
  }

  /** A line of code, whose spaces all count. */
  codeLine(line: string): void {
    if (!line) return;
    this.writeSeparators();
    this.append(line.replace(/[^\S \t]/g, ' '));
    this.ending = 'word';
  }

  text(source: string): void {
    if ((this.separators || this.owesBreak || this.ending !== 'word') && !source.trim()) return;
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

  /** Starts the block with a mark that is outside every style, such as a task's box. */
  prefix(markdown: string): void {
    this.append({ kind: 'raw', markdown: `${markdown} ` }, 0);
    this.ending = 'space';
  }

  lineBreak(): void {
    this.breakAt(this.styles.length);
  }

  /** The block's lines. Empties the buffer. */
  take(inTable = false): string[] {
    const root = this.path[0];
    this.owesBreak = false;
    this.separators = 0;
    if (this.isEmpty || !root) return [];
    this.path = [{ kind: 'root', url: '', children: [] }];
    this.ending = 'start';
    return renderInline(root.children, { inTable, inLink: false, escape: this.escaper })
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  }

  private breakAt(depth: number): void {
    this.owesBreak = false;
    if (this.isEmpty || this.endsInBreak) return;
    this.append('\n', depth);
    this.ending = 'break';
  }

  private writeSeparators(): void {
    if (this.owesBreak) this.breakAt(this.path.length - 1);
    if (!this.separators) return;
    // Inside a code span, the bar would read as part of the code.
    const code = this.path.findIndex(({ kind }) => kind === 'code');
    if (code > 0) this.path.length = code;
    this.append(`${this.ending === 'word' ? ' ' : ''}${'| '.repeat(this.separators)}`, this.path.length - 1);
    this.separators = 0;
    this.ending = 'space';
  }

  /** Adds content under the first `depth` open styles, making the nodes that this block still lacks for them. */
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
