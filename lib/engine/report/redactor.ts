// Takes out what is private by where it came from, and keeps count, so that an export can say so.
// It is given only what was read or typed, never our own words.
import type { Secret } from '../ames/tokens';
import type { Message, Origin } from '../words/message';
import { Echoes, OMITTED } from './echoes';

const OMISSIONS = {
  address: 'tokens and query values in the address that was visited',
  signedIn: 'text that was read with your sign-in',
  tab: 'text that only your browser was shown',
} as const;

export class Redactor {
  private readonly omitted = new Set<string>();
  private readonly echoes: Echoes;

  /** `redirects` are the addresses to which a signed-in request was sent on. */
  constructor(
    private readonly isSignedIn: boolean,
    secrets: Secret[],
    private readonly redirects: string[] = [],
  ) {
    this.echoes = new Echoes(secrets);
  }

  /** The value with no secret of the address in it, or its stand-in where it came from somewhere private. */
  read<Value>(origin: Origin, value: Value, standIn: Value): Value {
    const isPrivate = origin === 'tab' || (this.isSignedIn && origin !== 'signals' && origin !== 'user');
    if (!isPrivate) return this.withoutSecrets(value);
    if (value !== standIn) this.omitted.add(origin === 'tab' ? OMISSIONS.tab : OMISSIONS.signedIn);
    return standIn;
  }

  message(parts: Message): Message {
    return parts.map((part) => {
      if (typeof part === 'string' || !('from' in part)) return part;
      return { ...part, text: this.read(part.from, part.text, OMITTED) };
    });
  }

  /** Goes over every string of a value. */
  withoutSecrets<Value>(value: Value): Value {
    if (typeof value === 'string') return this.text(value) as Value;
    if (Array.isArray(value)) return value.map((item) => this.withoutSecrets(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.withoutSecrets(item)])) as Value;
  }

  /** Adds `omitted` to an export that lacks something. */
  declare<Export extends object>(safe: Export): Export & { omitted?: string[] } {
    return this.omitted.size ? { ...safe, omitted: [...this.omitted] } : safe;
  }

  private text(text: string): string {
    if (this.redirects.includes(text)) {
      this.omitted.add(OMISSIONS.signedIn);
      return `${new URL(text).origin}/${OMITTED}`;
    }
    const safe = this.echoes.removeFrom(text);
    if (safe !== text) this.omitted.add(OMISSIONS.address);
    return safe;
  }
}
