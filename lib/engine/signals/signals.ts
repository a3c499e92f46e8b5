import { type Tuple, tupleOf, type Use } from '../ames/policy';
import type { Message } from '../words/message';

/** What one signal says about one use, and where. */
export interface SignalCell {
  permits: boolean;
  /** The words of the signal, such as `ai-train=no`. */
  text: string;
  source: string;
}

export interface SignalRow {
  name: string;
  cells: Partial<Record<Use, SignalCell>>;
  /** What is present, but not mapped to a use. */
  remarks: Message[];
  /** The places that could not be read, and so may say more. */
  unread: string[];
}

export interface Crawler {
  name: string;
  /** The use that it mostly serves, or null for several. */
  purpose: Use | null;
  allowed: boolean;
  rule: { line: number; text: string } | null;
}

/** What a site says outside AMES. None of it changes the verdict. */
export interface Signals {
  rows: SignalRow[];
  /** Null when robots.txt could not be read. */
  crawlers: Crawler[] | null;
}

export interface UseSignals {
  yes: string[];
  no: string[];
}

/** The names of the signals that say yes, and that say no, to a use. */
export function signalsOn({ rows }: Signals, use: Use): UseSignals {
  const saying = (permits: boolean): string[] =>
    rows.filter(({ cells }) => cells[use]?.permits === permits).map(({ name }) => name);
  return { yes: saying(true), no: saying(false) };
}

/** Grants only what some signal permits and none refuses. Null when no signal speaks of any use. */
export function tupleFromSignals(signals: Signals): Tuple | null {
  if (signals.rows.every(({ cells }) => !Object.keys(cells).length)) return null;
  return tupleOf((use) => signalsOn(signals, use).yes.length > 0 && !signalsOn(signals, use).no.length);
}
