import { productionUrl, requestUrl, type Staging } from '../ames/urls';
import { type Message, say } from '../words/message';
import type { GetFile } from './download';
import { describeFailure, type FileStatus } from './file';
import type { Discovery, Listing } from './listing';
import { readLlmsTxt } from './llms';
import type { RobotsFile } from './robots';
import { searchSitemaps } from './sitemaps';

const LIMITS = { files: 20, entries: 500_000 };

function listing(isListed: boolean, hasFile: boolean, reason: Message | undefined): Listing {
  if (isListed) return { state: 'listed' };
  return reason ? { state: 'cannot-tell', reason } : { state: hasFile ? 'unlisted' : 'no-file' };
}

export async function discover(
  getFile: GetFile,
  pageUrl: string,
  exchangeUrl: string,
  { file, robots }: RobotsFile,
  staging: Staging | null,
): Promise<Discovery> {
  const url = requestUrl(productionUrl(exchangeUrl, staging));
  const isOurs = (listed: string): boolean => requestUrl(productionUrl(listed, staging)) === url;
  const [sitemaps, llms] = await Promise.all([
    searchSitemaps(getFile, pageUrl, robots, { ...LIMITS, until: (entry) => isOurs(entry.url) }),
    readLlmsTxt(getFile, pageUrl),
  ]);
  const unread = (name: string, status: FileStatus): Message | undefined =>
    status.state === 'unknown' ? say`${name} was not read: ${describeFailure(status)}.` : undefined;
  const entry = sitemaps.entries.find((candidate) => isOurs(candidate.url));
  return {
    url,
    sitemap: {
      ...listing(entry !== undefined, sitemaps.filesRead > 0, sitemaps.gaps[0] ?? unread('robots.txt', file)),
      lastmod: entry?.lastmod ?? null,
    },
    llms: listing(llms.urls.some(isOurs), llms.file.state === 'found', unread('llms.txt', llms.file)),
  };
}
