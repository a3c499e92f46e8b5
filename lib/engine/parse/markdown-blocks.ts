/**
 * Where a top-level block must start, unless a fence or an HTML block is still open: at an unindented line after a
 * blank one, or at an unindented bullet.
 */
const BLOCK_START = /\n[ \t]*\r?\n(?=[^\s])|\n(?=- [^\s\d>*+-])/g;

/** A marker before a line that reads the same without it: another marker, a heading, a paragraph or a list. */
const SEPARABLE_MARKER = /(?:\r?\n)?\[\/\/\]: # \([\w:|/ -]+\)\r?\n(?=[[!#\p{L}]|1\. [[\p{L}])/uy;

/** The end of the first block, or of the first after `from + atLeast`. */
export function blockEnd(text: string, from: number, atLeast: number): number {
  SEPARABLE_MARKER.lastIndex = from;
  if (!atLeast && SEPARABLE_MARKER.test(text)) return SEPARABLE_MARKER.lastIndex;
  BLOCK_START.lastIndex = from + atLeast;
  return BLOCK_START.test(text) ? BLOCK_START.lastIndex : text.length;
}

/** The start of the line after the one that holds `at`. */
export function lineAfter(text: string, at: number): string {
  const start = text.indexOf('\n', at) + 1;
  return start ? text.slice(start, start + 200).replace(/\n.*/s, '') : '';
}
