// A server may prefer `page.html.gz` to the page beside it, and would then serve it without its restrictions.

import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync, gzipSync } from 'node:zlib';
import { REBUILD } from '../../engine/check/against-config';
import { finding } from '../../engine/report/command-rules';
import type { Finding } from '../../engine/report/finding';
import { say } from '../../engine/words/message';
import type { Folder } from './folder';
import type { FolderTask } from './page-task';

const COPY = /^(.*(?:\.x?html?|\.ax\.md|sitemap[^/]*\.xml|\/llms\.txt|\/ames-ai\.txt))\.(gz|br|zst)$/i;

interface Codec {
  pack(bytes: Buffer): Buffer;
  unpack(bytes: Buffer, options: { maxOutputLength: number }): Buffer;
}

const CODECS: Partial<Record<string, Codec>> = {
  gz: { pack: gzipSync, unpack: gunzipSync },
  br: {
    pack: (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
    unpack: brotliDecompressSync,
  },
};

function holds(codec: Codec, copy: Buffer | null, plain: Buffer): boolean {
  try {
    return copy !== null && codec.unpack(copy, { maxOutputLength: plain.length + 1 }).equals(plain);
  } catch {
    return false;
  }
}

/** A build packs each stale copy again, and a check reports it. `changed` are the paths that the build wrote. */
export function settleCompressed(
  folder: Folder,
  files: string[],
  changed: string[],
  { mode, isDryRun }: FolderTask,
): { changed: string[]; findings: Finding[] } {
  const written = new Set(changed);
  const settled = { changed: [] as string[], findings: [] as Finding[] };
  for (const path of files) {
    const [, original = '', kind = ''] = COPY.exec(path) ?? [];
    const plain = original && folder.read(original);
    if (!plain) continue;
    const codec = CODECS[kind.toLowerCase()];
    if (!written.has(original) && (!codec || holds(codec, folder.read(path), plain))) continue;
    const url = folder.urlOf(path);
    const message = say`This compressed copy is not the file beside it, and a server may prefer it.`;
    if (!codec)
      settled.findings.push(finding('unwritten', { url, message, fix: say`Compress the site after {ames build}.` }));
    else if (mode === 'check') settled.findings.push(finding('file-outdated', { url, message, fix: REBUILD }));
    else {
      if (!isDryRun) folder.write(path, codec.pack(plain));
      settled.changed.push(path);
    }
  }
  return settled;
}
