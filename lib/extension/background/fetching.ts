import { hostOf, wwwTwin } from '../../engine/ames/urls';
import {
  type Download,
  download,
  type FetchOverrides,
  failedDownload,
  type GetFile,
} from '../../engine/gather/download';
import type { FetchKind } from '../../engine/gather/file';
import { wasRedirected, withSignIn } from '../../engine/gather/signed-in';
import { hasAccess, isHostName } from '../protocol/access';
import { sendMessage } from '../protocol/messages';

export interface FetchScope {
  origin: string;
  /** The tab whose `activeTab` grant covers the origin. */
  tabId: number;
  signedIn: boolean;
  /** Whether the background has the tab's cookies. Firefox's has those of normal windows, even for a private tab. */
  sharesCookies: boolean;
}

async function ungranted(hosts: string[]): Promise<string[]> {
  // A URL's host may be `*`, which as a pattern would ask for every site.
  const plain = hosts.filter((host) => !host.includes('*'));
  const granted = await Promise.all(plain.map(hasAccess));
  return plain.filter((_, index) => !granted[index]);
}

/** Fetches for one origin with the access that the browser has given, and says what access is lacking. */
export function scopedFetcher({ origin, tabId, signedIn, sharesCookies }: FetchScope): GetFile {
  const isOwn = (url: string): boolean => new URL(url).origin === origin;
  // Firefox's activeTab does not cover the background's requests.
  const viaTab = import.meta.env.FIREFOX ? hasAccess(hostOf(origin)).then((granted) => !granted) : false;

  async function request(url: string, kind: FetchKind, init: FetchOverrides): Promise<Download> {
    const needsTabCookies = init.credentials === 'include' && !sharesCookies;
    const needsTab = isOwn(url) && (needsTabCookies || (await viaTab));
    if (!needsTab) return download(fetch, url, kind, init);
    return sendMessage('fetchFile', { url, kind, init }, tabId).catch(() => failedDownload(url, kind, 'network'));
  }

  async function missingAccess(url: string, kind: FetchKind): Promise<string[]> {
    const host = hostOf(url);
    const isCovered = (isOwn(url) && !(await viaTab)) || (await hasAccess(host));
    const redirects = (isCovered || isOwn(url)) && wasRedirected(await request(url, kind, { redirect: 'manual' }));
    if (redirects) return ungranted(isHostName(host) ? [host, wwwTwin(host)] : []);
    return isCovered ? [] : ungranted([host]);
  }

  const getFile = withSignIn(request, signedIn ? origin : null);
  return async (url, kind) => {
    const file = await getFile(url, kind);
    // Offers to grant access are made for AMES files only.
    if (kind === 'signal') return file;
    if (file.failure === 'service-worker') return { ...file, hostsToGrant: await ungranted([hostOf(url)]) };
    const hostsToGrant = file.failure === 'network' ? await missingAccess(url, kind) : [];
    return hostsToGrant.length ? { ...failedDownload(url, kind, 'no-access'), hostsToGrant } : file;
  };
}
