/**
 * Where a top-level block must start, unless a fence or an HTML block is still open: at an unindented line after a
 * blank one, or at an unindented bullet.
 */
const BLOCK_START = /\n[ \t]*\r?\n(?=[^\s])|\n(?=- [^\s\d>*+-])/g;

/** A marker before a line that reads the same without it: another marker, a heading, a paragraph or a list. */
const SEPARABLE_MARKER = /(?:\r?\n)?\[\/\/\]: # \([\w:|/ -]+\)\r?\n(?=[[!#\p{L}]|1\. [[\p{L}])/uy;

const NUMBERED_ITEM = /\d{1,9}\. (?=[^\s\d>*+-])/y;

function matchEnd(pattern: RegExp, text: string, from: number): number | null {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : null;
}

/** Where the numbered item at `from` gives way to the next. Elsewhere, `2.` may only go on with a paragraph. */
function numberedItemEnd(text: string, from: number): number | null {
  const content = matchEnd(NUMBERED_ITEM, text, from);
  if (content === null) return null;
  const end = matchEnd(new RegExp(`[\\r\\n](?![\\r\\n]| {${content - from}})`, 'g'), text, content);
  return end !== null && matchEnd(NUMBERED_ITEM, text, end) ? end : null;
}

/** The end of the first block, or of the first after `from + atLeast`. */
export function blockEnd(text: string, from: number, atLeast: number): number {
  const early = atLeast ? null : (matchEnd(SEPARABLE_MARKER, text, from) ?? numberedItemEnd(text, from));
  return early ?? matchEnd(BLOCK_START, text, from + atLeast) ?? text.length;
}

/** The start of the line after the one that holds `at`. */
export function lineAfter(text: string, at: number): string {
  const start = text.indexOf('\n', at) + 1;
  return start ? (text.slice(start, start + 200).split('\n', 1)[0] ?? '') : '';
}
