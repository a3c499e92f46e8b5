import type { Construct, Extension, TokenizeContext } from 'micromark-util-types';

const PARAGRAPH_LIMIT_MS = 1000;
const PARAGRAPH_LIMIT_MARKS = 20_000;
const BODY_LIMIT_MS = 20_000;

const BACKTICK = 0x60;

export class TooSlowError extends Error {}

/** Some Markdown, such as thousands of unclosed brackets, takes quadratic time. This looks at the clock at each one. */
export function timeLimit(): Extension {
  const deadline = performance.now() + BODY_LIMIT_MS;
  function clockAt(characters: string, partOf: (context: TokenizeContext) => number): Record<number, Construct> {
    let unit: TokenizeContext | undefined;
    let part = 0;
    let startedAt = 0;
    let marks = 0;
    const construct: Construct = {
      // Stopping within a run of backticks would let a code span start there.
      previous: (code) => code !== BACKTICK,
      tokenize(_effects, _ok, nok): typeof nok {
        const now = performance.now();
        if (this !== unit || partOf(this) !== part) [unit, part, startedAt, marks] = [this, partOf(this), now, 0];
        if (now > deadline || now - startedAt > PARAGRAPH_LIMIT_MS || ++marks > PARAGRAPH_LIMIT_MARKS)
          throw new TooSlowError();
        return nok;
      },
    };
    return Object.fromEntries([...characters].map((character) => [character.charCodeAt(0), construct]));
  }
  return {
    // Each paragraph has a tokenizer of its own. Lists and quotes nest within one line.
    text: clockAt('<]`*_!&', () => 0),
    document: clockAt('-*+>', (context) => context.now().line),
  };
}
