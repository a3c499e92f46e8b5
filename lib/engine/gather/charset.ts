// A `.ax.md` in the wrong charset is read as it was meant, so that every other check still sees its real words.
import { decodeHTML } from 'entities/decode';
import { type CharsetFault, charsetOf, decode, type TextFile } from './decode';
import type { Download } from './download';
import { decodeText } from './text';

const WINDOWS_1252 = decodeText(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
  'windows-1252',
);
/** Each character outside plain text, with the next if it is one too. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: NUL is how UTF-16 shows
const UNUSUAL = /[^\x01-\x7f](?=([^\x01-\x7f])?)/g;
const LOST = '\uFFFD';

type Decoding = CharsetFault & { text: string };

/** Undoes UTF-8 that was read as windows-1252 or Latin-1 and saved again. Null unless the whole text went that way. */
function decodeAgain(text: string): string | null {
  if (!/[\xc2-\xf4]/.test(text)) return null;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const byte = code < 256 ? code : WINDOWS_1252.indexOf(text.charAt(at));
    if (byte < 0) return null;
    bytes[at] = byte;
  }
  const again = decodeText(bytes);
  return again.includes(LOST) ? null : again;
}

export const isMisreadUtf8 = (text: string): boolean => decodeAgain(text) !== null;

function otherDecodings(file: Download, text: string, pageCharset: string): Decoding[] {
  const { bytes } = file;
  const readAs = charsetOf(file);
  const charsets = readAs === 'utf-8' ? [] : ['utf-8'];
  if (text.includes(LOST)) charsets.push(pageCharset, 'windows-1252');
  if (text.includes('\0')) charsets.push('utf-16le', 'utf-16be');
  const decodings = charsets.map((actual) => ({ actual, readAs, text: decodeText(bytes, actual) }));
  const again = decodeAgain(text);
  if (again) decodings.push({ actual: 'double-encoded', readAs, text: again });
  return decodings.filter((decoding) => decoding.text !== text && !decoding.text.includes(LOST));
}

/** The characters outside plain text, and their pairs: `Ã` and `©` may both be on a page that never says `Ã©`. */
function* unusualIn(text: string): Generator<string> {
  for (const [character, next] of text.matchAll(UNUSUAL)) {
    yield character;
    if (next) yield character + next;
  }
}

/** Takes the reading with the fewest characters that the page lacks, so what the page itself says is never a fault. */
export function decodeExchange(download: Download, page: { text: string; charset: string }): TextFile {
  const file = decode(download);
  const decodings = otherDecodings(download, file.text, page.charset);
  if (!decodings.length) return file;
  const onPage = new Set(unusualIn(decodeHTML(page.text)));
  function strangeness(text: string): number {
    let count = 0;
    for (const characters of unusualIn(text)) if (!onPage.has(characters)) count++;
    return count;
  }
  const asServed = strangeness(file.text);
  const [best] = decodings
    .map((decoding) => ({ decoding, strange: strangeness(decoding.text) }))
    .sort((a, b) => a.strange - b.strange);
  if (!best || asServed === 0 || best.strange > asServed) return file;
  const { text, ...charsetFault } = best.decoding;
  return { ...file, text, charsetFault };
}
