/**
 * Where a top-level block must start, unless a fence or an HTML block is still open: at an unindented line after a
 * blank one, or at an unindented bullet.
 */
const BLOCK_START = /\n[ \t]*\r?\n(?=[^\s])|\n(?=- [^\s\d>*+-])/g;

/** One of several markers in a row, which nothing before or after can change. */
const MARKER_IN_A_ROW = /\[\/\/\]: # \([\w:|/ -]+\)\r?\n(?=\[\/\/\]: # \([\w:|/ -]+\)\r?\n)/y;

/** The end of the first block, or of the first after `from + atLeast`. */
export function blockEnd(text: string, from: number, atLeast: number): number {
  MARKER_IN_A_ROW.lastIndex = from;
  if (!atLeast && MARKER_IN_A_ROW.test(text)) return MARKER_IN_A_ROW.lastIndex;
  BLOCK_START.lastIndex = from + atLeast;
  return BLOCK_START.test(text) ? BLOCK_START.lastIndex : text.length;
}

/** The start of the line after the one that holds `at`. */
export function lineAfter(text: string, at: number): string {
  const start = text.indexOf('\n', at) + 1;
  return start ? (text.slice(start, start + 200).split('\n', 1)[0] ?? '') : '';
}
