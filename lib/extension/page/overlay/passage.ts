// Finds a finding's words in the page.

/** What we quote has signs and spaces that the page only draws, so letters and digits alone are matched. */
const LETTER = /[\p{L}\p{N}]/gu;
const MAX_LETTERS = 400;

const lettersOf = (text: string): string => text.match(LETTER)?.join('') ?? '';

/** Where in a text its letters have come to the given length. */
function offsetAfter(text: string, length: number): number {
  let counted = 0;
  for (const { 0: letter, index } of text.matchAll(LETTER)) {
    if (counted >= length) return index;
    counted += letter.length;
  }
  return text.length;
}

export function findPassage(root: Element, passage: string): Range | null {
  const wanted = lettersOf(passage).slice(0, MAX_LETTERS);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: { node: Text; start: number }[] = [];
  let letters = '';
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    const own = node.parentElement?.checkVisibility() ? lettersOf(node.data) : '';
    if (own) texts.push({ node, start: letters.length });
    letters += own;
  }
  const from = wanted ? letters.indexOf(wanted) : -1;
  const to = from + wanted.length;
  const [first, last] = [texts.findLast(({ start }) => start <= from), texts.findLast(({ start }) => start < to)];
  if (!first || !last) return null;
  const range = new Range();
  range.setStart(first.node, offsetAfter(first.node.data, from - first.start));
  range.setEnd(last.node, offsetAfter(last.node.data, to - last.start));
  return range;
}
