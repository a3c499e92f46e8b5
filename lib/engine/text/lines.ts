import { itemAt } from './lists';

export interface Position {
  line: number;
  column: number;
}

/** Turns offsets into lines and columns, both from 1. */
export function lineIndex(text: string): (offset: number) => Position {
  const starts = [0];
  for (const lineBreak of text.matchAll(/\r\n?|\n/g)) starts.push(lineBreak.index + lineBreak[0].length);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (itemAt(starts, middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - itemAt(starts, low) + 1 };
  };
}

/** Offsets into a file's decoded text. */
export interface Span {
  start: number;
  end: number;
}

/** A file's text, whose lines are counted only if a position is asked for. */
export interface SourceText {
  text: string;
  positionOf(offset: number): Position;
}

export function sourceOf(text: string): SourceText {
  let index: SourceText['positionOf'] | undefined;
  function positionOf(offset: number): Position {
    index ??= lineIndex(text);
    return index(offset);
  }
  return { text, positionOf };
}
