// CommonMark ignores a delimiter between a word and punctuation, as in `**Note:**Text`.

/** The characters on either side of a run of text. Undefined at the edge of a block. */
export interface Neighbours {
  before: string | undefined;
  after: string | undefined;
}

const WORD = /[^\s\p{P}\p{S}]/u;
// Punctuation that is certainly text, and so can be moved out of the emphasis.
const LEADING_MARKS = /^(?:(?![\\*~`<[!])[\s\p{P}\p{S}])+/u;
const TRAILING_MARK = /(?![\\*~`>)\][<_&|])[\s\p{P}\p{S}]/u;

const isWord = (character: string | undefined): boolean => character !== undefined && WORD.test(character);

/** Puts the delimiters where they hold, as in `**Note**:Text`. Null if there is no such place. */
export function emphasise(text: string, delimiter: string, { before, after }: Neighbours): string | null {
  const start = isWord(before) ? (LEADING_MARKS.exec(text)?.[0].length ?? 0) : 0;
  let end = text.length;
  while (isWord(after) && end > start && TRAILING_MARK.test(text.charAt(end - 1))) end--;

  const core = text.slice(start, end);
  const opens = start > 0 || !isWord(before) || isWord(core[0]);
  const closes = end < text.length || !isWord(after) || isWord(core.at(-1));
  // Between two digits, a star reads as a times sign.
  const partsDigits = /\d\d/.test(`${before}${text[0]} ${text.at(-1)}${after}`) && delimiter !== '~~';
  if (!core || !opens || !closes || partsDigits) return null;
  return text.slice(0, start) + delimiter + core + delimiter + text.slice(end);
}
