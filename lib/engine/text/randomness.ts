// Tells what a machine drew at random from what a person wrote, such as a slug or `CanvasRenderingContext2D`.

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const WORD = /^(?:(?=.*[aeiouy])(?!.*[^aeiouy]{4})[a-z]{3,}|a[st]|b[ey]|i[dns]|o[fnr]|to|up)$/i;
const HEX = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{20,}/i;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{7}/i;

/** The pieces that are no words, where letter case or digits cut a run of characters into several. */
function scrapsOf(text: string): string[] {
  return text.split(/[^A-Za-z\d]/).flatMap((run) => {
    const pieces = run.match(PIECE) ?? [];
    return pieces.length > 1 ? pieces.filter((piece) => !WORD.test(piece)) : [];
  });
}

const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);

/** A run in one case has fewer places to break, so fewer scraps give it away. */
function isRandomRun(run: string): boolean {
  return !hasBothCases(run) && (scrapsOf(run).length >= 3 || UNPRONOUNCEABLE.test(run));
}

/** Base64 has hyphens and underscores of its own, so it is judged across them. */
function isBase64(stretch: string): boolean {
  const scraps = scrapsOf(stretch);
  return hasBothCases(scraps.join('')) && scraps.length >= Math.max(5, stretch.length / 8);
}

/** For a place where anything may stand, so it takes strong signs. */
export function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z\d]{20,}/g) ?? [];
  const stretches = text.match(/[\w-]{16,}/g) ?? [];
  return /[a-f]/i.test(HEX.exec(text)?.[0] ?? '') || runs.some(isRandomRun) || stretches.some(isBase64);
}

/** For a place where a token is expected, so weak signs count against it. */
export function readsAsWords(text: string): boolean {
  return scrapsOf(text).length < 3 && !/[a-z]{25}|[A-Z]{12}|\d{12}/.test(text) && !looksRandom(text);
}
