// What is left of a text once typography and Markdown's spelling are set aside: its words, and the marks that bear on a number.

/** A run of white space and punctuation. */
const GAP = /[^\p{L}\p{N}\p{M}\p{Sc}\p{So}%‰]+/gu;
/** Most gaps are one space before a word, which holds no mark. */
const OTHER_GAP = new RegExp(`(?! [a-zA-Z])${GAP.source}`, 'gu');
const TASK_TICK = /^\s*\[[xX]\]/;
const OPERATOR = '[+<=>±×÷¬\\u2200-\\u22ff]';
const OPERATORS = new RegExp(`!(?==)|${OPERATOR}`, 'g');
const IS_OPERATOR = new RegExp(OPERATOR);
const MARKS = new RegExp(`[-/:*.,~^!]|${OPERATOR}`, 'g');
const STARTS_A_NUMBER = /^\p{Sc}?\d/u;
const VARIANTS = /[\u2010-\u2015\u2212\ufe63\uff0d]|[⁰¹²³⁴-⁻]+|[¼-¾⅐-⅞₀-₉⁄⋯ﬀ-ﬆ\uff0b-\uff1e]/g;

function plainForm(variant: string): string {
  if (variant === '⋯') return '…';
  const plain = variant
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace('⁄', '/');
  return /^[⁰¹²³⁴-⁻]/.test(variant) ? `^${plain}` : plain;
}

const normalise = (text: string): string => text.normalize('NFC').replace(TASK_TICK, '').replace(VARIANTS, plainForm);

/** The marks of a gap that count, given whether a digit comes before it and a number after it. */
function marksIn(gap: string, afterDigit: boolean, beforeNumber: boolean): string {
  if (!beforeNumber && !IS_OPERATOR.test(gap)) return '';
  // Emphasis is still there on the Markdown side, and a bar may part two cells.
  const spaced = gap.replace(/[*_~]/g, '');
  const bare = spaced.replace(/[\s|]/g, '');
  const operators = bare.match(OPERATORS)?.join('') ?? '';
  if (!beforeNumber) return operators;

  const tight = spaced.replaceAll('^', '');
  if (afterDigit && (tight === '.' || tight === ',')) return tight;
  const point = /[\s(=<>+-]\.$/.test(tight) ? '.' : '';
  const sign = bare.endsWith(`-${point}`) ? '-' : '';
  const about = gap.split('~').length % 2 ? '' : '~';
  return (afterDigit ? linkBetweenDigits(gap, bare) : '') + operators + about + sign + point;
}

function linkBetweenDigits(gap: string, bare: string): string {
  if (/^\^[({]?[-+]?$/.test(bare)) return '^';
  if (/^[/:]-?$/.test(bare)) return bare.charAt(0);
  return !bare && /^\*$|\s\*\s/.test(gap) ? '*' : '';
}

function reduce(text: string): string {
  const marked = text.replace(OTHER_GAP, (gap: string, at: number) => {
    const end = at + gap.length;
    return marksIn(gap, /\d/.test(text.charAt(at - 1)), STARTS_A_NUMBER.test(text.slice(end, end + 2)));
  });
  return marked.replaceAll(' ', '');
}

export function essence(text: string): string {
  // The space lets `.5` count at the very start.
  return reduce(` ${normalise(text)}`);
}

export interface EssencePart {
  text: string;
  /** Set for a mark that counts or not according to the text beside this one. */
  isLoose: boolean;
}

const MAX_LOOSE_MARKS = 6;

/** A gap at the edge of a text. `certain` are those of its marks that count whatever comes beside it. */
function edgeParts(gap: string, certain: string): EssencePart[] {
  const loose = [...new Set(gap.match(MARKS))].filter((mark) => !IS_OPERATOR.test(mark)).slice(0, MAX_LOOSE_MARKS);
  const parts = [...'^/:*,!~-.'].filter((mark) => loose.includes(mark)).map((text) => ({ text, isLoose: true }));
  return certain ? [...parts, { text: certain, isLoose: false }, ...parts] : parts;
}

/** The essence of a text that a translation may join to its neighbours. */
export function essenceParts(source: string): EssencePart[] {
  const text = normalise(source);
  const gaps = [...text.matchAll(GAP)];
  const [first, last] = [gaps[0], gaps.at(-1)];
  const lead = first?.index === 0 ? first[0] : '';
  const tail = last?.index && last.index + last[0].length === text.length ? last[0] : '';
  const core = text.slice(lead.length, text.length - tail.length);
  // A dash and a space may be a bullet.
  const isSigned = STARTS_A_NUMBER.test(core) && !/\s$/.test(lead);
  return [
    ...edgeParts(lead, marksIn(lead, false, isSigned)),
    ...(core ? [{ text: reduce(core), isLoose: false }] : []),
    ...edgeParts(tail, marksIn(tail, false, false)),
  ];
}

/** Most of a faithful translation is the page's text to the letter, and need not be reduced a second time. */
export function rememberingEssence(): typeof essence {
  const known = new Map<string, string>();
  return (text) => {
    const key = text.trim();
    const reduced = known.get(key) ?? essence(key);
    known.set(key, reduced);
    return reduced;
  };
}
