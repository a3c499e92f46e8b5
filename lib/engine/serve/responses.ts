// The headers of what the handler has edited or written.

const encoder = new TextEncoder();

/** These describe the origin's bytes. */
const UNTRUE_AFTER_EDIT = [
  'content-encoding',
  'transfer-encoding',
  'etag',
  'accept-ranges',
  'content-md5',
  'digest',
  'content-digest',
  'repr-digest',
];
const CACHING = ['cache-control', 'cdn-cache-control', 'surrogate-control', 'expires', 'age', 'last-modified'];

async function tagOf(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', encoder.encode(text)));
  return `"${Array.from(digest.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('')}"`;
}

export const isRead = ({ method }: Request): boolean => method === 'GET' || method === 'HEAD';

/** Answers `HEAD` and `If-None-Match` too. */
function respond(request: Request, body: Uint8Array, headers: Headers): Response {
  const bare = (tag: string): string => tag.trim().replace(/^W\//, '');
  const own = headers.get('etag');
  const held = request.headers.get('if-none-match')?.split(',').map(bare) ?? [];
  if (own && isRead(request) && (held.includes(bare(own)) || held.includes('*'))) {
    headers.delete('content-length');
    return new Response(null, { status: 304, headers });
  }
  headers.set('content-length', String(body.length));
  return new Response(request.method === 'HEAD' ? null : (body as BodyInit), { headers });
}

/** `edits` tells this version of the page from one under another config. */
export async function editedPage(
  request: Request,
  original: Response,
  body: Uint8Array,
  edits: string,
): Promise<Response> {
  const headers = new Headers(original.headers);
  const version = headers.get('etag') ?? headers.get('last-modified');
  for (const name of UNTRUE_AFTER_EDIT) headers.delete(name);
  if (version) headers.set('etag', `W/${await tagOf(version + edits)}`);
  return respond(request, body, headers);
}

export async function writtenFile(request: Request, text: string, own: Record<string, string>): Promise<Response> {
  const headers = new Headers({ ...own, 'x-content-type-options': 'nosniff', etag: await tagOf(text) });
  return respond(request, encoder.encode(text), headers);
}

export function cachingOf({ headers }: Response): Record<string, string> {
  const given = CACHING.flatMap((name) => (headers.has(name) ? [[name, headers.get(name)]] : []));
  return Object.fromEntries(given);
}

/** A page that is failing may have a `.ax.md` again soon. */
export function noFile(request: Request, pageStatus = 404): Response {
  const status = pageStatus >= 500 || pageStatus === 429 ? 503 : 404;
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' };
  return new Response(request.method === 'HEAD' ? null : 'This page has no .ax.md.\n', { status, headers });
}
