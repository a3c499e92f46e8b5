// What came from a page stays text in a terminal and in a CI log.

const STEERING = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** GitHub Actions, Azure Pipelines and TeamCity obey `##[…]`, `##vso[…]` and `##teamcity[…]` anywhere in a line. */
const LOG_COMMAND = /(?<=#)#(?=\w*\[)/g;

/** On one line. */
export function printable(text: string): string {
  return text.replaceAll('\t', ' ').replace(STEERING, '\uFFFD').replace(LOG_COMMAND, ' #');
}

/** GitHub Actions also obeys a line that starts with two colons. */
export function printableLine(text: string): string {
  return printable(text).replace(/^(\s*:):/, '$1 :');
}

/** Keeps its lines and tabs, which are part of what code says. */
export function printableText(text: string): string {
  return text.replace(/[^\n\t]+/g, printable).replace(/^([ \t]*:):/gm, '$1 :');
}

/** The same value, with those characters escaped. */
export function printableJson(value: unknown): string {
  const escaped = (character: string): string =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(STEERING, escaped).replace(LOG_COMMAND, escaped);
}
