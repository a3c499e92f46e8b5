// Takes out what is private by where it came from, and keeps count, so that an export can say so.
import { tokensIn, withoutSecrets } from '../ames/tokens';
import type { Message, Origin } from '../words/message';

export const OMITTED = '…';

export const OMISSIONS = {
  address: 'tokens and query values in the address that was visited',
  signedIn: 'text that was read with your sign-in',
  tab: 'text that only your browser was shown',
} as const;

/** An excerpt may hold only the start or the end of a token. */
const SHORTEST_TRACE = 8;
/** Anything shorter would turn up in public text by chance. */
const SHORTEST_TOKEN = 6;

export class Redactor {
  readonly omitted = new Set<string>();
  private readonly traces = new Set<string>();
  private readonly addresses = new Map<string, string>();

  /** `visited` are the user's own addresses. The site's, in `published`, are no secrets unless they hold a token. */
  constructor(
    readonly isSignedIn: boolean,
    visited: string[],
    published: unknown[] = [],
  ) {
    for (const url of visited) {
      this.addresses.set(url, withoutSecrets(url, published.includes(url) ? 'tokens' : 'values'));
      for (const token of tokensIn(url).filter(({ length }) => length >= SHORTEST_TOKEN)) {
        const length = Math.min(token.length, SHORTEST_TRACE);
        for (let at = 0; at + length <= token.length; at++) this.traces.add(token.slice(at, at + length));
      }
    }
  }

  isPrivate(origin: Origin): boolean {
    return origin === 'tab' || (this.isSignedIn && origin !== 'signals' && origin !== 'user');
  }

  /** The value, or its stand-in where it came from somewhere private. */
  hide<Value>(origin: Origin, value: Value, standIn: Value): Value {
    if (!this.isPrivate(origin) || value === standIn) return value;
    this.omitted.add(origin === 'tab' ? OMISSIONS.tab : OMISSIONS.signedIn);
    return standIn;
  }

  message(parts: Message): Message {
    return parts.map((part) => {
      if (typeof part === 'string' || part.kind === 'code') return part;
      return { ...part, text: this.hide(part.from, this.text(part.text), OMITTED) };
    });
  }

  /** A site may echo the visited address anywhere, so this goes over every string of a value. */
  everywhere<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value), (_key, item) => (typeof item === 'string' ? this.text(item) : item));
  }

  private text(text: string): string {
    const safe = this.addresses.get(text) ?? this.withoutTraces(text);
    if (safe !== text) this.omitted.add(OMISSIONS.address);
    return safe;
  }

  private withoutTraces(text: string): string {
    if (!this.traces.size) return text;
    let safe = '';
    let hiddenUntil = -1;
    for (let at = 0; at < text.length; at++) {
      for (let length = SHORTEST_TOKEN; length <= SHORTEST_TRACE; length++) {
        if (!this.traces.has(text.slice(at, at + length))) continue;
        if (at > hiddenUntil) safe += OMITTED;
        hiddenUntil = Math.max(hiddenUntil, at + length);
      }
      if (at >= hiddenUntil) safe += text[at];
    }
    return safe;
  }
}
