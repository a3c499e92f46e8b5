// What differs between two versions of a passage, word by word.

import { diffArrays } from 'diff';
import { essence } from './essence';

export type Side = 'page' | 'exchange';

/** `only` names the one file that has the text. */
export interface DiffPart {
  text: string;
  only?: Side;
}

/** A word is followed by its space. Scripts that have no spaces go by the character. */
const WORDS = /(?:[\u2e80-\u9fff\u0e00-\u0eff]|[^\s\u2e80-\u9fff\u0e00-\u0eff]+)\s*/g;
const CODE_WORDS = /[\p{L}\p{N}_]+|[ \t]+|./gsu;
/** Keeps the cost linear. With more edits than this, the middle counts as rewritten. */
const MAX_EDITS = 100;
const CONTEXT_LENGTH = 60;
const CHANGE_LENGTH = 240;
const MAX_PARTS = 18;

/** Typography and emphasis make no difference in prose, and every character does in code. */
export function diffWords(exchange: string, page: string, isCode: boolean): DiffPart[] {
  const wordsOf = (text: string): string[] => (isCode ? text.match(CODE_WORDS) : text.trim().match(WORDS)) ?? [];
  const [older, newer] = [wordsOf(exchange), wordsOf(page)];
  const loosely = isCode ? [] : diffBy(older, newer, essence);
  return loosely.some(({ only }) => only) ? loosely : diffBy(older, newer, (word) => word);
}

function diffBy(older: string[], newer: string[], keyOf: (word: string) => string): DiffPart[] {
  const [a, b] = [older.map(keyOf), newer.map(keyOf)];
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shortest - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [removed, added] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  const middle = diffArrays(removed, added, { maxEditLength: MAX_EDITS }) ?? [
    { count: removed.length, removed: true, added: false },
    { count: added.length, removed: false, added: true },
  ];

  const parts: DiffPart[] = [];
  const at = { exchange: 0, page: 0 };
  const same = { removed: false, added: false };
  for (const step of [{ ...same, count: head }, ...middle, { ...same, count: tail }]) {
    const words = step.removed
      ? older.slice(at.exchange, at.exchange + step.count)
      : newer.slice(at.page, at.page + step.count);
    if (!step.added) at.exchange += step.count;
    if (!step.removed) at.page += step.count;
    const only = step.removed ? 'exchange' : 'page';
    if (words.length) parts.push({ text: words.join(''), ...((step.removed || step.added) && { only }) });
  }
  return parts;
}

/** The start of a text, cut between words where it has any. */
export function startOf(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/(?<=\S)\s+\S{0,20}$/, '')}…`.toWellFormed();
}

export function endOf(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).replace(/^\S{0,20}\s+(?=\S)/, '')}`.toWellFormed();
}

/** The changes, each with a few words around it. */
export function aroundChanges(parts: DiffPart[]): DiffPart[] {
  const shown = parts.slice(0, MAX_PARTS).map((part, index): DiffPart => {
    const { text, only } = part;
    if (only) return { only, text: startOf(text, CHANGE_LENGTH) };
    if (index === 0) return { text: endOf(text, CONTEXT_LENGTH) };
    if (index === parts.length - 1) return { text: startOf(text, CONTEXT_LENGTH) };
    if (text.length <= 2 * CONTEXT_LENGTH) return part;
    return { text: `${startOf(text, CONTEXT_LENGTH)} ${endOf(text, CONTEXT_LENGTH)}` };
  });
  return parts.length > MAX_PARTS ? [...shown, { text: '…' }] : shown;
}

/** One file's version: its text before the first change, and from there on. */
export function versionOf(parts: DiffPart[], side: Side): { before: string; rest: string } {
  const first = Math.max(
    0,
    parts.findIndex(({ only }) => only),
  );
  const textOf = (some: DiffPart[]): string =>
    some.map(({ text, only = side }) => (only === side ? text : '')).join('');
  return { before: textOf(parts.slice(0, first)), rest: textOf(parts.slice(first)) };
}
