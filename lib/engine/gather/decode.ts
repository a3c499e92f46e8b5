import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import sniffEncoding from 'html-encoding-sniffer';
import { syntaxOf } from '../parse/syntax';
import type { Download } from './download';
import type { FileStatus } from './file';
import { decodeText } from './text';

export interface CharsetFault {
  /** The charset that the bytes are in, or `double-encoded` where no charset would put them right. */
  actual: string;
  readAs: string;
}

export interface TextFile extends FileStatus {
  text: string;
  /** Set where `text` is what was meant, not what the file's readers get. */
  charsetFault?: CharsetFault;
}

/** Browsers honour a `<meta charset>` anywhere in the head, not only in the first 1,024 bytes. */
const CHARSET_SEARCH_BYTES = 256_000;

/** Null where the header names none that exists. */
export function declaredCharset(headers: FileStatus['headers']): string | null {
  return normalizeEncoding(headers['content-type']?.match(/;\s*charset="?([^\s";]+)/i)?.[1] ?? '');
}

/** `tabCharset` is the browser's own choice for a page that declares none at its start. */
export function charsetOf({ bytes, headers, kind }: Download, tabCharset?: string): string {
  const declared = declaredCharset(headers) ?? undefined;
  if (kind !== 'page') return declared ?? 'utf-8';
  const sniffing =
    syntaxOf(headers['content-type']) === 'xhtml'
      ? { xml: true }
      : { defaultEncoding: tabCharset, maxPrescanBytes: tabCharset ? undefined : CHARSET_SEARCH_BYTES };
  return sniffEncoding(bytes, { transportLayerEncodingLabel: declared, ...sniffing }).toLowerCase();
}

/** On disk there is no header to go by, and generators write UTF-8. */
export function charsetOfSavedPage(bytes: Uint8Array): string {
  return sniffEncoding(bytes, { defaultEncoding: 'UTF-8', maxPrescanBytes: CHARSET_SEARCH_BYTES }).toLowerCase();
}

export function decode(download: Download, tabCharset?: string): TextFile {
  const { bytes, ...file } = download;
  return { ...file, text: decodeText(bytes, charsetOf(download, tabCharset)) };
}

/** Bytes that are not text may hold a declaration all the same, so they are not an absent one. */
export function onlyIfText(file: TextFile): TextFile {
  return file.text.slice(0, 1024).includes('\0') ? { ...file, state: 'unknown', failure: 'not-text', text: '' } : file;
}
