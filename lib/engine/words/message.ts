// A message is our words and the values in them, kept apart. Views, grouping and redaction use the parts.

import { clip, collapseSpace } from '../text/strings';
import { countOf } from './phrases';

/** Where a value was read: a served file, the tab, the site's other files, or what the user gave us. */
export type Origin = 'page' | 'site' | 'exchange' | 'tab' | 'signals' | 'user';

/** Something that we read, and so do not trust. A `quote` is prose, and a `name` is a zone's, a field's or a tag's. */
export interface Value {
  kind: 'name' | 'value' | 'url' | 'quote';
  /** Longer than it is shown, so that two causes do not look alike. */
  text: string;
  from: Origin;
}

/** A string is our own words, `code` our spelling of a tag, field or policy, and a `figure` words that hold a count. */
export type Part = string | { kind: 'code'; text: string } | { kind: 'figure'; text: string } | Value;
export type Message = readonly Part[];

export const code = (text: string): Part => ({ kind: 'code', text });
export const figure = (text: string): Part => ({ kind: 'figure', text });
export const counted = (count: number, noun: string, plural?: string): Part => figure(countOf(count, noun, plural));

export interface ValueMakers {
  name(text: string): Value;
  value(text: string): Value;
  url(text: string): Value;
  quote(text: string): Value;
}

function valuesFrom(from: Origin): ValueMakers {
  return {
    name: (text) => ({ kind: 'name', text, from }),
    value: (text) => ({ kind: 'value', text, from }),
    url: (text) => ({ kind: 'url', text, from }),
    quote: (text) => ({ kind: 'quote', text, from }),
  };
}

/** As in `from.page.quote(text)`. */
export const from: Record<Origin, ValueMakers> = {
  page: valuesFrom('page'),
  site: valuesFrom('site'),
  exchange: valuesFrom('exchange'),
  tab: valuesFrom('tab'),
  signals: valuesFrom('signals'),
  user: valuesFrom('user'),
};

/** A string here must be our own words. Whatever was read goes in as a `Value`. */
export type Insert = Part | Message | number;

const partsOf = (insert: Insert): Message => (typeof insert === 'number' ? [figure(String(insert))] : [insert].flat());

/** Builds a message from a template, in whose own text {braces} mark code. Braces in an insert are just text. */
export function say(literals: TemplateStringsArray, ...inserts: Insert[]): Message {
  const parts = literals.flatMap((literal, index) => [
    ...literal.split(/[{}]/).map((text, position) => (position % 2 ? code(text) : text)),
    ...partsOf(inserts[index] ?? ''),
  ]);
  return parts.filter((part) => part !== '');
}

/** Such as "a, b and c". */
export function listOfParts(items: readonly Insert[]): Message {
  return items.flatMap((item, index) => {
    const separator = index === items.length - 1 ? ' and ' : ', ';
    return index ? [separator, ...partsOf(item)] : partsOf(item);
  });
}

/** A part's text, on one line and unable to reorder our words or steer a terminal. */
export function shownText(part: Exclude<Part, string>): string {
  const length = part.kind === 'quote' ? 80 : 160;
  const line = clip(collapseSpace(part.text.slice(0, length * 4)), length);
  return line.replace(/[`“”]/g, "'").replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

/** The form that the documented JSON gives: quotations in quotation marks, and other values in backticks. */
export function toText(message: Message): string {
  const texts = message.map((part) => {
    if (typeof part === 'string') return part;
    if (part.kind === 'figure') return part.text;
    return part.kind === 'quote' ? `“${shownText(part)}”` : `\`${shownText(part) || '""'}\``;
  });
  return texts.join('');
}

/** Equal for two messages that say the same of the same values. */
export function keyOf(message: Message): string {
  return JSON.stringify(message);
}

const MAX_VALUE_LENGTH = 2000;

/** A message that is fit to keep, whatever the size of what it quotes. */
export function bounded(message: Message): Message {
  return message.map((part) =>
    typeof part === 'string' ? part : { ...part, text: clip(part.text, MAX_VALUE_LENGTH) },
  );
}
