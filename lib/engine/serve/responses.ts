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

async function tagOf(body: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', body as BufferSource));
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

/** The tag is of the bytes, since a page's `Last-Modified` may not move for a new comment or another visitor. */
export async function editedPage(request: Request, original: Response, body: Uint8Array): Promise<Response> {
  const headers = new Headers(original.headers);
  const isVersioned = headers.has('etag') || headers.has('last-modified');
  for (const name of UNTRUE_AFTER_EDIT) headers.delete(name);
  if (isVersioned) headers.set('etag', `W/${await tagOf(body)}`);
  return respond(request, body, headers);
}

export async function writtenFile(request: Request, text: string, own: Record<string, string>): Promise<Response> {
  const body = encoder.encode(text);
  return respond(request, body, new Headers({ ...own, 'x-content-type-options': 'nosniff', etag: await tagOf(body) }));
}

/** `later` takes the place of `earlier`, whose cookies the origin takes to be set. */
export function withCookiesOf(earlier: Response, later: Response): Response {
  const own = later.headers.getSetCookie();
  const lost = earlier.headers.getSetCookie().filter((cookie) => !own.includes(cookie));
  if (!lost.length) return later;
  const response = new Response(later.body, later);
  response.headers.delete('set-cookie');
  for (const cookie of [...lost, ...own]) response.headers.append('set-cookie', cookie);
  return response;
}

export function cachingOf({ headers }: Response): Record<string, string> {
  const given = CACHING.flatMap((name) => (headers.has(name) ? [[name, headers.get(name)]] : []));
  return Object.fromEntries(given);
}

export const isFailing = (status: number): boolean => status >= 500 || status === 429;

/** A page that is failing may have a `.ax.md` again soon. */
export function noFile(request: Request, pageStatus = 404): Response {
  const status = isFailing(pageStatus) ? 503 : 404;
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' };
  return new Response(request.method === 'HEAD' ? null : 'This page has no .ax.md.\n', { status, headers });
}
