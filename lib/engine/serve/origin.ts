// What the handler asks of the site behind it, other than the visitor's own request.

import { SITE_FILE_PATH } from '../ames/policy';
import { download, type Fetcher, type GetFile } from '../gather/download';
import { followRedirects } from '../gather/redirects';
import { getSiteWideFile } from '../gather/site-wide';
import { getSiteSignals, type SiteSignals } from '../signals/site-signals';
import { isFailing } from './responses';

/** The site without AMES. */
export type Origin = (request: Request) => Response | Promise<Response>;

export interface SiteFiles {
  signals: SiteSignals;
  /** The origin's own site file. Empty where it has none. */
  siteFile: string;
  /** Set where the origin failed when asked for it, so that it may have a stricter one. */
  isSiteFileUnread: boolean;
}

const KEPT_MS = 60_000;
const MAX_HOSTS = 20;
const UNPACKED_BY_FETCH = /^(?:(?:x-)?gzip|deflate|br)$/i;

/** Undoes two habits of `fetch` on Node: it follows redirects, and it unpacks a body but keeps the packed one's headers. */
export function asServer(origin: Origin): Origin {
  return async (request) => {
    // A runtime may know an upgrade by its own request object.
    if (request.headers.has('upgrade')) return origin(request);
    const response = await origin(
      request.redirect === 'manual' ? request : new Request(request, { redirect: 'manual' }),
    );
    const isUnpacked =
      response.type === 'basic' && UNPACKED_BY_FETCH.test(response.headers.get('content-encoding') ?? '');
    if (!isUnpacked) return response;
    const plain = new Response(response.body, response);
    plain.headers.delete('content-encoding');
    plain.headers.delete('content-length');
    return Object.defineProperty(plain, 'redirected', { value: response.redirected });
  };
}

/** Nothing that could tell who the visitor is goes with it. */
export function anonymousRequest(url: string, { headers: own }: Request, signal?: AbortSignal | null): Request {
  const headers = new Headers({
    accept: 'text/html,*/*;q=0.8',
    'accept-encoding': 'identity',
    'user-agent': 'AMES-Inspector',
  });
  // Behind a proxy that ends TLS, a site redirects every request that lacks this.
  const scheme = own.get('x-forwarded-proto');
  if (scheme) headers.set('x-forwarded-proto', scheme);
  return new Request(url, { headers, redirect: 'manual', signal: signal ?? null });
}

function getFileFrom(origin: Origin, request: Request): GetFile {
  const ask: Fetcher = async (url, { signal }) => {
    if (new URL(url).origin !== new URL(request.url).origin) throw new Error('a redirect leaves the site');
    const { status, ok, body, headers } = await origin(anonymousRequest(url, request, signal));
    // The origin may be a proxy, whose own address is not the site's.
    return { status, ok, body, headers, url };
  };
  return (url, kind) => download((address, init) => followRedirects(ask, address, init), url, kind);
}

/** Only what has arrived is kept, since an edge runtime lets no request wait on another's. */
export function siteFilesFrom(origin: Origin): (request: Request) => Promise<SiteFiles> {
  const kept = new Map<string, SiteFiles & { expires: number }>();
  return async (request) => {
    const site = new URL(request.url).origin;
    const known = kept.get(site);
    if (known && known.expires > Date.now()) return known;
    const getFile = getFileFrom(origin, request);
    const [signals, own] = await Promise.all([
      getSiteSignals(getFile, site),
      getSiteWideFile(getFile, site, SITE_FILE_PATH, 'site'),
    ]);
    if (kept.size >= MAX_HOSTS) kept.clear();
    const isSiteFileUnread = isFailing(own.status ?? 0);
    const siteFile = isSiteFileUnread ? (known?.siteFile ?? '') : own.text;
    const files = { signals, siteFile, isSiteFileUnread, expires: Date.now() + KEPT_MS };
    kept.set(site, files);
    return files;
  };
}
