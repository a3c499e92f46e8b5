// A site may repeat the address that was visited in any text: whole, respelled, or cut short by an excerpt.
import { decoded, isPlain, type Secret } from '../ames/tokens';

export const OMITTED = '…';

/** Anything shorter would turn up in public text by chance. */
const SHORTEST_ECHO = 6;
const TRACE_LENGTH = 8;
const SHORTEST_CUT = 4;

interface Spelling {
  label: string;
  text: string;
}

function spellingsOf({ kind, label, text }: Secret): Spelling[] {
  const value = decoded(text);
  // A plain word or a page number gives nothing away unless it follows its name.
  const isTelling = kind === 'email' || (kind !== 'value' && value.length >= SHORTEST_ECHO && !isPlain(value));
  const texts = new Set([text, value, encodeURIComponent(value), encodeURIComponent(text)]);
  const starts = ['?', '&', ';'].flatMap((separator) => [separator + label, encodeURIComponent(separator + label)]);
  const labels = isTelling ? [''] : starts;
  return labels.flatMap((spelled) => [...texts].map((one) => ({ label: spelled, text: one })));
}

/** The short stretches of a token that no word has, by which a piece of it is known. */
function tracesOf({ kind, text }: Secret): string[] {
  if (kind !== 'token' && kind !== 'random') return [];
  const stretches = decoded(text).matchAll(new RegExp(`(?=([\\w-]{${TRACE_LENGTH}}))`, 'g'));
  return [...stretches].map(([, trace = '']) => trace).filter((trace) => /\d|[A-Za-z][A-Z]/.test(trace));
}

/** How much of the end of `first` is also the start of `second`. */
function overlap(first: string, second: string): number {
  for (let length = Math.min(first.length, second.length); length >= SHORTEST_CUT; length--)
    if (first.endsWith(second.slice(0, length))) return length;
  return 0;
}

/** An excerpt has an ellipsis at each end that it cuts. */
function withoutCutEnds(whole: string, { label, text }: Spelling): string {
  const echo = label + text;
  const start = whole.startsWith('…') ? `…${whole.slice(1 + overlap(echo, whole.slice(1)))}` : whole;
  const cut = start.endsWith('…') ? overlap(start.slice(0, -1), echo) - label.length : 0;
  return cut > 0 ? `${start.slice(0, -1 - cut)}…` : start;
}

function withoutSpelling(whole: string, { label, text }: Spelling): string {
  return whole.replaceAll(label + text, (echo, at: number) => {
    // `?id=15` is no echo in `?id=150`.
    const goesOn = label !== '' && /[\w-]/.test(whole.charAt(at + echo.length));
    return goesOn ? echo : label + OMITTED;
  });
}

export class Echoes {
  private readonly spellings: Spelling[];
  private readonly traces: Set<string>;

  constructor(secrets: Secret[]) {
    this.spellings = secrets.flatMap(spellingsOf).sort((a, b) => b.text.length - a.text.length);
    this.traces = new Set(secrets.flatMap(tracesOf));
  }

  removeFrom(text: string): string {
    const withoutWholes = this.spellings.reduce(withoutSpelling, text);
    return this.withoutTraces(this.spellings.reduce(withoutCutEnds, withoutWholes));
  }

  private withoutTraces(text: string): string {
    if (!this.traces.size) return text;
    let safe = '';
    let hiddenUntil = -1;
    for (let at = 0; at < text.length; at++) {
      if (this.traces.has(text.slice(at, at + TRACE_LENGTH))) {
        if (at > hiddenUntil) safe += OMITTED;
        hiddenUntil = at + TRACE_LENGTH;
      }
      if (at >= hiddenUntil) safe += text[at];
    }
    return safe;
  }
}
