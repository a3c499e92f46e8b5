// Content-Signal and Content-Usage: lists of `key=value`, in a header or in a group of robots.txt.

import { parseDictionary, Token } from 'structured-headers';
import type { Use } from '../ames/policy';
import { matchesPattern } from '../parse/robots';
import { from, say, type Value } from '../words/message';
import { type Evidence, emptyRow, remark, state } from './evidence';
import type { SignalRow } from './signals';

interface Format {
  name: string;
  uses: Map<string, Use[]>;
  yes: string;
  no: string;
  /** Null for a value that cannot be read. */
  parse(value: string): [string, string][] | null;
}

const CONTENT_SIGNAL: Format = {
  name: 'Content-Signal',
  uses: new Map([
    ['search', ['index']],
    ['ai-input', ['ephemeral', 'store']],
    ['ai-train', ['train']],
  ]),
  yes: 'yes',
  no: 'no',
  parse: (value) =>
    value
      .toLowerCase()
      .split(',')
      .map((pair) => pair.split('='))
      .map(([key = '', answer = '']) => [key.trim(), answer.trim()]),
};

const CONTENT_USAGE: Format = {
  name: 'Content-Usage',
  uses: new Map([
    ['search', ['index']],
    ['train-ai', ['train']],
  ]),
  yes: 'y',
  no: 'n',
  parse(value): [string, string][] | null {
    try {
      return [...parseDictionary(value)].map(([key, [item]]) => [key, item instanceof Token ? item.toString() : '']);
    } catch {
      return null;
    }
  },
};

function readStatement(row: SignalRow, format: Format, value: Value, source: string): void {
  const pairs = format
    .parse(value.text)
    ?.filter(([key, answer]) => format.uses.has(key) && [format.yes, format.no].includes(answer));
  if (!pairs?.length)
    remark(row, say`${value} (${source}) ${pairs ? 'states none of the four uses' : 'cannot be read'}.`);
  for (const [key, answer] of pairs ?? []) {
    for (const use of format.uses.get(key) ?? [])
      state(row, use, { permits: answer === format.yes, text: `${key}=${answer}`, source }, value.from);
  }
}

function readFormat(format: Format, evidence: Evidence): SignalRow {
  const key = format.name.toLowerCase();
  const row = emptyRow(format.name, evidence, 'page', 'robots');
  const rules = (evidence.robots?.lines ?? [])
    .filter((line) => line.key === key)
    .map((line) => {
      const path = /^\/\S*/.exec(line.value)?.[0] ?? '';
      return { ...line, path, preferences: line.value.slice(path.length).trim() };
    })
    .filter(({ path }) => !path || matchesPattern(path, evidence.url));
  const general = new Set(rules.filter(({ agents }) => !agents.size || agents.has('*')));
  const longest = [...general].reduce((length, { path }) => Math.max(length, path.length), 0);
  for (const rule of rules) {
    const source = `robots.txt line ${rule.line}`;
    if (!general.has(rule))
      remark(
        row,
        say`${from.signals.value(rule.value)} (${source}) is only for ${from.signals.name(rule.agents.values().next().value ?? '')}${rule.agents.size > 1 ? ' and others' : ''}.`,
      );
    else if (rule.path.length === longest) readStatement(row, format, from.signals.value(rule.preferences), source);
  }
  const header = evidence.page?.headers[key];
  if (header !== undefined) readStatement(row, format, from.page.value(header), 'the response header');
  return row;
}

export function readPreferences(evidence: Evidence): SignalRow[] {
  return [readFormat(CONTENT_SIGNAL, evidence), readFormat(CONTENT_USAGE, evidence)];
}
