// What the handler asks of the site behind it, other than the visitor's own request.

import { SITE_FILE_PATH } from '../ames/policy';
import { download, type Fetcher, type GetFile } from '../gather/download';
import { followRedirects } from '../gather/redirects';
import { getSiteWideFile } from '../gather/site-wide';
import { getSiteSignals, type SiteSignals } from '../signals/site-signals';

/** The site without AMES. */
export type Origin = (request: Request) => Response | Promise<Response>;

export interface SiteFiles {
  signals: SiteSignals;
  /** The origin's own site file. Empty where it has none. */
  siteFile: string;
}

const KEPT_MS = 60_000;
const MAX_HOSTS = 20;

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
    const [signals, { text }] = await Promise.all([
      getSiteSignals(getFile, site),
      getSiteWideFile(getFile, site, SITE_FILE_PATH, 'site'),
    ]);
    if (kept.size >= MAX_HOSTS) kept.clear();
    const files = { signals, siteFile: text, expires: Date.now() + KEPT_MS };
    kept.set(site, files);
    return files;
  };
}
