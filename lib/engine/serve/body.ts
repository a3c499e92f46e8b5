// Reads the body of a whole HTML page, and as little as it can of anything else.

import { readUntilPast } from '../gather/download';
import { FETCH_TIMEOUT_MS } from '../gather/file';
import { decodeText } from '../gather/text';
import { LIMITS } from '../parse/limits';
import { looksLikeHtml } from '../parse/syntax';
import { joinBytes } from '../text/bytes';

type Cause = 'fragment' | 'too-long' | 'compressed';

/** With anything but a page, `response` is the origin's own, from its first byte. */
export type Received = { bytes: Uint8Array } | { response: Response; cause: Cause };

const PREAMBLE = /^(?:\s|<!--.*?-->|<\?xml[^>]*>)*/s;
const DOCUMENT = /^<(?:!doctype|html|head|body|title|meta)[\s>]/i;
/** After stray output, such as a PHP warning, and not in an attribute. */
const LATE_DOCUMENT = /(?<!["'])<(?:!doctype|html)[\s>]/i;
const QUOTING = /<(script|textarea|template)[\s>].*?(?:<\/\1|$)/gis;
const FIRST_WORD = /^(?:[^<]|<(?!!--|\?)[^\s>]*[\s>])/;
const PEEKED_BYTES = 8192;
/** How long a document may take to follow what looks like a fragment. A stream of fragments waits no longer. */
const GRACE_MS = 100;

/** Undefined until enough has come to guess. A no may yet turn into a yes. */
function isDocument(start: Uint8Array, charset: string | undefined): boolean | undefined {
  const text = decodeText(start.subarray(0, PEEKED_BYTES), charset).replace(PREAMBLE, '');
  if (FIRST_WORD.test(text)) return DOCUMENT.test(text) || LATE_DOCUMENT.test(text.replace(QUOTING, ''));
  // A long comment, such as a licence, is a document's.
  return start.length >= PEEKED_BYTES ? true : undefined;
}

type Chunk = ReadableStreamReadResult<Uint8Array>;

function resumed(
  response: Response,
  chunks: Uint8Array[],
  reader: ReadableStreamDefaultReader<Uint8Array>,
  pending?: Promise<Chunk>,
): Response {
  let next = pending;
  const body = new ReadableStream<Uint8Array>({
    start(controller): void {
      for (const chunk of chunks) controller.enqueue(chunk);
    },
    async pull(controller): Promise<void> {
      const { done, value } = await (next ?? reader.read());
      next = undefined;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}

/** `fetch` unpacks a body and keeps its header, where a framework's handler does neither. */
async function unpacked(bytes: Uint8Array, encoding: string): Promise<Uint8Array | null> {
  if (looksLikeHtml(decodeText(bytes.subarray(0, PEEKED_BYTES)))) return bytes;
  try {
    const stream = new Blob([bytes as BlobPart])
      .stream()
      .pipeThrough(new DecompressionStream(encoding as CompressionFormat));
    const plain = await readUntilPast(stream, LIMITS.page);
    return plain.length > LIMITS.page ? null : plain;
  } catch {
    return null;
  }
}

export async function receivePage(response: Response): Promise<Received> {
  if (!response.body) return { response, cause: 'fragment' };
  const encoding = response.headers.get('content-encoding')?.toLowerCase().replace('identity', '');
  const charset = /charset="?([\w-]+)/i.exec(response.headers.get('content-type') ?? '')?.[1];
  const reader = response.body.getReader();
  const chunks: Uint8Array[] = [];
  const passed = (cause: Cause, pending?: Promise<Chunk>): Received => ({
    response: resumed(response, chunks, reader, pending),
    cause,
  });
  const timers: ReturnType<typeof setTimeout>[] = [];
  const after = (ms: number, cause: Cause): Promise<Cause> =>
    new Promise((resolve) => timers.push(setTimeout(resolve, ms, cause)));
  const deadline = after(FETCH_TIMEOUT_MS, 'too-long');
  let grace: Promise<Cause> | undefined;
  try {
    let size = 0;
    let isPage: boolean | undefined;
    for (;;) {
      const pending = reader.read();
      if (isPage === false) grace ??= after(GRACE_MS, 'fragment');
      const chunk = await Promise.race([pending, (!isPage && grace) || deadline]);
      if (typeof chunk === 'string') return passed(chunk, pending);
      if (chunk.done) break;
      chunks.push(chunk.value);
      size += chunk.value.length;
      if (size > LIMITS.page) return passed('too-long');
      if (!encoding) isPage ||= isDocument(joinBytes(chunks), charset);
      if (isPage === false && size >= PEEKED_BYTES) return passed('fragment');
    }
    const bytes = encoding ? await unpacked(joinBytes(chunks), encoding) : joinBytes(chunks);
    if (!bytes) return passed('compressed');
    return (isPage ?? isDocument(bytes, charset)) ? { bytes } : passed('fragment');
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
}
