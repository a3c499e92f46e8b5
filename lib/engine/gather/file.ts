import { LIMITS } from '../parse/limits';
import { describeSize } from '../words/phrases';
export const FETCH_TIMEOUT_MS = 10_000;

export type FetchKind = Exclude<keyof typeof LIMITS, 'manifest'>;

export type FetchFailure =
  | 'status'
  | 'network'
  | 'timeout'
  | 'too-large'
  | 'too-tangled'
  | 'not-text'
  | 'not-readable'
  | 'no-access'
  | 'redirected'
  | 'service-worker'
  | 'private-address'
  | 'not-web'
  | 'needs-consent'
  | 'disallowed'
  | 'robots-unread'
  | 'off-site';

/** What came of asking for a file. Absent is an answer; unknown is the lack of one. */
export interface FileStatus {
  kind: FetchKind;
  url: string;
  finalUrl: string;
  state: 'found' | 'absent' | 'unknown' | 'pending';
  status: number | null;
  failure: FetchFailure | null;
  headers: Record<string, string>;
  size: number;
  signedIn: boolean;
  /** With `no-access`, `redirected` or `service-worker`: the hosts whose grant may let the request through. */
  hostsToGrant: string[];
}

export function pendingFile(url: string, kind: FetchKind): FileStatus {
  return {
    kind,
    url,
    finalUrl: url,
    state: 'pending',
    status: null,
    failure: null,
    headers: {},
    size: 0,
    signedIn: false,
    hostsToGrant: [],
  };
}

/** Completes a sentence such as "The site file could not be read: …". */
export function describeFailure({ failure, status, kind }: FileStatus): string {
  const causes: Record<FetchFailure, string> = {
    status: `the server answered ${status}`,
    network: 'the request failed on the network',
    timeout: `it did not arrive within ${FETCH_TIMEOUT_MS / 1000} seconds`,
    'too-large': `it is over the size limit of ${describeSize(LIMITS[kind])}`,
    'too-tangled': 'its Markdown is too tangled to read',
    'not-text': 'it is compressed or binary data, or UTF-16 with no byte order mark',
    'not-readable': 'the file cannot be opened, or is a link that leads out of the folder',
    'no-access': 'the browser has not given the extension access to the host that serves it',
    redirected: 'it redirects, most likely off this site, and the browser would not follow',
    'service-worker': 'the page’s service worker could have answered in place of the server',
    'private-address': 'it is at a private or local address, which a public page may not point to',
    'not-web': 'its address is not an http or https URL',
    'needs-consent': 'its address carries what looks like a token, so it was not fetched again',
    disallowed: 'the site’s robots.txt disallows it',
    'robots-unread': 'its site’s robots.txt could not be read, and may bar it',
    'off-site': 'it is served by another site',
  };
  return failure ? causes[failure] : 'it has not arrived yet';
}
