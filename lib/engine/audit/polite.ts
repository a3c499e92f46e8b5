import pLimit from 'p-limit';
import { hostOf, hostsMatch } from '../ames/urls';
import { type Download, failedDownload, type GetFile } from '../gather/download';
import type { Robots } from '../parse/robots';

export const CONCURRENCY = 4;
const ROBOTS_AGENT = 'AMES-Inspector';
const MAX_TRIES = 5;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 3_600_000;

/** The same host or its `www` twin, on the same port. */
export function isOnSite(url: string, origin: string): boolean {
  return hostsMatch(hostOf(url), hostOf(origin)) && new URL(url).port === new URL(origin).port;
}

export function mayCrawl(robots: Robots, url: string): boolean {
  return robots.access(url, ROBOTS_AGENT).allowed;
}

/** How long the server asks us to wait, or null if it does not. */
function requestedWait({ status, headers }: Download, tries: number): number | null {
  const header = headers['retry-after']?.trim();
  if (status !== 429 && !(status === 503 && header)) return null;
  const asked = header && (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now());
  return Math.min(asked && asked > 0 ? asked : FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS);
}

/** Stays on the site, makes four requests at a time, and holds all of them back when the server asks. */
export function polite(getFile: GetFile, origin: string, onWait: (until: number) => void): GetFile {
  const limit = pLimit(CONCURRENCY);
  let resumeAt = 0;

  async function request(...[url, kind]: Parameters<GetFile>): Promise<Download> {
    for (let tries = 1; ; tries++) {
      while (Date.now() < resumeAt) await new Promise((resolve) => setTimeout(resolve, resumeAt - Date.now()));
      const file = await getFile(url, kind);
      const wait = requestedWait(file, tries);
      if (wait !== null) {
        resumeAt = Math.max(resumeAt, Date.now() + wait);
        onWait(resumeAt);
      }
      // The site file has its own rule for a redirect to another host.
      if (wait === null || tries === MAX_TRIES)
        return kind === 'site' || isOnSite(file.finalUrl, origin) ? file : failedDownload(url, kind, 'off-site');
    }
  }

  return async (url, kind) =>
    isOnSite(url, origin) ? limit(request, url, kind) : failedDownload(url, kind, 'off-site');
}
