// What callers pass to the public functions. An error names the argument.

import { USES, type Use } from './policy';
import { isWebUrl } from './urls';

export function requireArgument(isRight: unknown, name: string, expected: string): asserts isRight {
  if (!isRight) throw new TypeError(`\`${name}\` must be ${expected}.`);
}

export function requireString(text: unknown, name: string): asserts text is string {
  requireArgument(typeof text === 'string', name, 'a string');
}

export function requireUrl(url: unknown, name = 'url'): asserts url is string {
  requireArgument(typeof url === 'string' && isWebUrl(url), name, 'an absolute http(s) URL, as a string');
}

export function requireUse(use: unknown): asserts use is Use {
  requireArgument(
    USES.some((known) => known === use),
    'use',
    `one of ${USES.join(', ')}`,
  );
}

export function requireFetch(fetcher: unknown): void {
  requireArgument(typeof fetcher === 'function', 'fetch', 'a function');
}

/** A name, which a version or a comment may follow. */
export function isAgentName(agent: unknown): boolean {
  return typeof agent === 'string' && /^[\w.-]+(?:[/ ][ -~]*)?$/.test(agent);
}
