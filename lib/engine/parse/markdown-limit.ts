// Some Markdown, such as thousands of unclosed brackets, takes quadratic time. The work is counted, not timed, so that
// a file gets the same answer on every machine.
import type { Construct, Effects, Event, Extension } from 'micromark-util-types';

/** A step is one character read. Ordinary text takes fewer than three for each. */
const STEPS_PER_CHARACTER = 4;
const SPARE_STEPS = 4_000_000;
const EVENTS_PER_STEP = 20;
/** Each costs memory until its block has been read. */
const MAX_MARKS_IN_A_BLOCK = 60_000;
const MARKS = /[\r\n|[\]<>`\\&*_]|[-+.)] /g;

const BACKTICK = 0x60;
const RIGHT_BRACKET = 0x5d;

export const CONTAINER_STARTS = '-*+>0123456789';

export function atCharacters(characters: string, construct: Construct): Record<number, Construct> {
  return Object.fromEntries([...characters].map((character) => [character.charCodeAt(0), construct]));
}

export class TooTangledError extends Error {}

export function requireFewMarks(block: string): void {
  if (block.length > MAX_MARKS_IN_A_BLOCK && (block.match(MARKS)?.length ?? 0) > MAX_MARKS_IN_A_BLOCK)
    throw new TooTangledError();
}

/** How far back a `]` has to look for its `[`. */
function distanceToLabel(events: Event[]): number {
  const at = events.findLastIndex(
    ([, token]) => (token.type === 'labelLink' || token.type === 'labelImage') && !token._balanced,
  );
  return events.length - at;
}

export interface WorkLimit {
  extension: Extension;
  left(): number;
  spend(cost: number): void;
}

export function workLimit(length: number): WorkLimit {
  let steps = SPARE_STEPS + length * STEPS_PER_CHARACTER;
  const metered = new WeakSet<Effects>();
  function spend(cost: number): void {
    steps -= cost;
    if (steps < 0) throw new TooTangledError();
  }
  const meter: Construct = {
    // Stopping within a run of backticks would let a code span start there.
    previous: (code) => code !== BACKTICK,
    tokenize(effects, _ok, nok): typeof nok {
      if (!metered.has(effects)) {
        const { consume } = effects;
        effects.consume = (code): undefined => {
          spend(1);
          consume(code);
        };
        metered.add(effects);
      }
      return (code) => {
        if (code === RIGHT_BRACKET) spend(distanceToLabel(this.events) / EVENTS_PER_STEP);
        return nok(code);
      };
    },
  };
  // Each list or quote that opens within one line copies those around it.
  const nesting: Construct = {
    tokenize(effects, ok, nok): typeof nok {
      spend(this.now().column / EVENTS_PER_STEP);
      return meter.tokenize.call(this, effects, ok, nok);
    },
  };
  const extension = { text: atCharacters('<]`', meter), document: atCharacters(CONTAINER_STARTS, nesting) };
  return { extension, left: () => steps, spend };
}
