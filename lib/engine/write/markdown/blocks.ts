import type { Numbering } from '../../content/markup/lists';
import { MAX_NESTING } from '../../parse/elements';

export interface List extends Numbering {
  /** Chosen when the first item is written. */
  delimiter?: string;
}

interface Frame {
  /** Null for a quote. */
  item: { list: List; number: number } | null;
  /** The prefix of its later lines, once its first has been written. */
  indent: string | null;
}

type BlockKind = 'marker' | 'text' | 'other';

/** Writes blocks inside the lists and quotes that are open, with the blank lines that CommonMark needs. */
export class BlockWriter {
  private readonly lines: string[] = [];
  private readonly frames: Frame[] = [];
  private previous: { kind: BlockKind; frames: Frame[] } | null = null;

  /** False when it is too deep to open, and so is not to be closed. */
  open(item: Frame['item']): boolean {
    if (this.frames.length >= MAX_NESTING) return false;
    this.frames.push({ item, indent: null });
    return true;
  }

  /** Goes back into the item that was written last, if it is one of this list's and has been closed. */
  reopenItemOf(list: List | undefined): boolean {
    const frame = this.previous?.frames[this.frames.length];
    if (!frame?.item || frame.item.list !== list) return false;
    this.frames.push(frame);
    return true;
  }

  get isInItem(): boolean {
    return Boolean(this.frames.at(-1)?.item);
  }

  close(): void {
    this.frames.pop();
  }

  write(lines: string[], kind: BlockKind): void {
    if (!lines.length) return;
    const firstNew = this.frames.findIndex(({ indent }) => indent === null);
    const shared = this.frames.map(({ indent }) => indent ?? '').join('');
    if (this.needsBlankLine(kind, firstNew)) this.lines.push(shared.trimEnd());
    let prefix = this.frames.map((frame, depth) => frame.indent ?? this.begin(frame, depth)).join('');
    const indent = firstNew < 0 ? shared : this.frames.map((frame) => frame.indent).join('');
    for (const line of lines) {
      this.lines.push(line ? prefix + line : prefix.trimEnd());
      prefix = indent;
    }
    this.previous = { kind, frames: [...this.frames] };
  }

  toString(): string {
    return this.lines.length ? `${this.lines.join('\n')}\n` : '';
  }

  private needsBlankLine(kind: BlockKind, firstNew: number): boolean {
    const { previous, frames } = this;
    if (!previous) return false;
    if (firstNew < 0) return previous.kind !== 'marker' || kind === 'other' || previous.frames.length !== frames.length;
    const item = frames[firstNew]?.item;
    if (item && item.list === previous.frames[firstNew]?.item?.list) return false;
    // Only these lists may start right under a line of text.
    const canInterrupt =
      item &&
      (!item.list.ordered || item.number === 1) &&
      previous.frames.length === firstNew &&
      frames.length === firstNew + 1;
    return !(canInterrupt && (previous.kind === 'marker' || (previous.kind === 'text' && frames[firstNew - 1]?.item)));
  }

  private begin(frame: Frame, depth: number): string {
    if (!frame.item) {
      frame.indent = '> ';
      return '> ';
    }
    const { list, number } = frame.item;
    // A numbered list that follows another needs another delimiter, or it would carry on that one's numbers.
    if (list.ordered) list.delimiter ??= this.previous?.frames[depth]?.item?.list.delimiter === '.' ? ')' : '.';
    const bullet = list.ordered ? `${number}${list.delimiter} ` : '- ';
    frame.indent = ' '.repeat(bullet.length);
    return bullet;
  }
}
