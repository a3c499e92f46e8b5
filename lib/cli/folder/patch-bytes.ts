// Applies patches of a page's text to its bytes, so that every other byte stays, even one that is not valid.
import { itemAt } from '../../engine/text/lists';
import type { Patch } from '../../engine/write/patches';

/** Every patch starts and ends at one of these. No encoding of the web but two uses their bytes for anything else. */
const DELIMITERS = new Set(Buffer.from('\t\n\f\r "\'/<>'));

/** Gives the byte offset of each character offset, which must be asked for in order. */
function byteOffsets(text: string, bytes: Uint8Array): (offset: number) => number {
  let [inText, inBytes] = [0, 0];
  function toDelimiter(): void {
    while (inBytes < bytes.length && !DELIMITERS.has(itemAt(bytes, inBytes))) inBytes++;
  }
  return (offset) => {
    for (; inText < offset; inText++) {
      if (!DELIMITERS.has(text.charCodeAt(inText))) continue;
      toDelimiter();
      inBytes++;
    }
    if (DELIMITERS.has(text.charCodeAt(offset)) || !DELIMITERS.has(text.charCodeAt(offset - 1))) toDelimiter();
    return inBytes;
  };
}

export function patchBytes(bytes: Uint8Array, text: string, charset: string, patches: Patch[]): Buffer {
  if (charset === 'iso-2022-jp') throw new Error('a page in ISO-2022-JP cannot be edited; save it as UTF-8');
  const isWide = charset.startsWith('utf-16');
  const mark = bytes.length - text.length * 2;
  const offsetOf = isWide ? (offset: number): number => mark + offset * 2 : byteOffsets(text, bytes);
  const encode = (ascii: string): Buffer => {
    const encoded = Buffer.from(ascii, isWide ? 'utf16le' : 'ascii');
    return charset === 'utf-16be' ? encoded.swap16() : encoded;
  };
  let at = 0;
  const parts = patches.flatMap((patch) => {
    const kept = bytes.subarray(at, offsetOf(patch.start));
    at = offsetOf(patch.end);
    return [kept, encode(patch.text)];
  });
  return Buffer.concat([...parts, bytes.subarray(at)]);
}
