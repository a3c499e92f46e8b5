import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';

/** A byte order mark outranks the charset, and is dropped. */
export function decodeText(bytes: Uint8Array, charset = 'utf-8'): string {
  return legacyHookDecode(bytes as Uint8Array<ArrayBuffer>, normalizeEncoding(charset) ?? 'utf-8');
}
