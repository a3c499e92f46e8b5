import { type FetchKind, pendingFile } from '../ames/files';
import { type ExchangeLink, exchangeLinks, hasAmesMarkup } from '../ames/head';
import type { LivePage } from '../ames/outline';
import { SITE_FILE_PATH } from '../ames/policy';
import { type Report, withSurroundings } from '../ames/report';
import { isWebUrl, requestUrl, type Staging } from '../ames/urls';
import { decodeExchange } from '../gather/charset';
import { charsetOf, decode, onlyIfText, type TextFile } from '../gather/decode';
import { type Download, download, type GetFile } from '../gather/download';
import { guarded } from '../gather/guard';
import { claimsAmes } from '../parse/exchange';
import { type Deployment, type Gathered, readDeployment } from '../resolve/deployment';
import { findSubstitution } from '../resolve/same-page';
import { readServedPage } from '../resolve/served-page';
import { readSiteDeclaration, siteUsesAmes } from '../resolve/site-declaration';
import { buildReport } from './build';
import { readSurroundings, subjectOf } from './surroundings';

export interface GatherOptions {
  getFile: GetFile;
  /** The tab's own view of the page, where there is a tab. */
  live?: LivePage | null;
  staging?: Staging | null;
  /** Called with what is known so far, while a file is slow. */
  onProgress?: (report: Report) => void;
}

/** A file that arrives sooner than this is not worth an interim report. */
const PATIENCE_MS = 60;
const MAX_ALTERNATES = 10;

const awaited = (url: string, kind: FetchKind): TextFile => ({ ...pendingFile(url, kind), text: '' });
const siteFileUrl = (pageUrl: string): string => new URL(SITE_FILE_PATH, pageUrl).href;

/** Fetches the page, the site file and the `.ax.md` side by side, and reads them. */
export async function gatherDeployment(
  address: string,
  { getFile, live = null, staging = null, onProgress }: GatherOptions,
): Promise<Deployment> {
  if (!isWebUrl(address)) throw new TypeError('Only http and https pages can be inspected.');
  const url = requestUrl(address);
  const getGuarded = guarded(getFile, url, staging);
  const requests = new Map<string, Promise<Download>>();
  const get = (fileUrl: string, kind: FetchKind): Promise<Download> => {
    const key = `${kind} ${fileUrl}`;
    const request = requests.get(key) ?? getGuarded(fileUrl, kind);
    requests.set(key, request);
    return request;
  };

  const gathered: Gathered = {
    url,
    staging,
    live,
    pageFile: awaited(url, 'page'),
    page: null,
    substitution: null,
    siteFile: awaited(siteFileUrl(url), 'site'),
    exchange: null,
  };
  let interim: ReturnType<typeof setTimeout> | undefined;
  const reportSoon = (): void => {
    clearTimeout(interim);
    if (onProgress) interim = setTimeout(() => onProgress(buildReport(readDeployment(gathered))), PATIENCE_MS);
  };

  const pageRequest = get(url, 'page');
  void get(siteFileUrl(url), 'site');
  // The served HTML's link is the one that counts, but the tab's is nearly always the same.
  const [likely] = live ? exchangeLinks(live.outline, url) : [];
  if (likely?.certain) void get(likely.url, 'exchange');
  if (live) onProgress?.(buildReport(readDeployment(gathered)));

  const pageDownload = await pageRequest;
  const pageFile = decode(pageDownload, live?.characterSet);
  gathered.pageFile = pageFile;
  if (pageFile.state === 'found') {
    const page = readServedPage(pageFile);
    gathered.substitution = 'cause' in page ? page : live && findSubstitution(pageFile, page.outline, live);
    if (!gathered.substitution) Object.assign(gathered, { page, url: requestUrl(pageFile.finalUrl) });
  }
  const siteRequest = get(siteFileUrl(gathered.url), 'site').then((file) => onlyIfText(decode(file)));

  async function findExchange(links: ExchangeLink[], isAmesPage: boolean): Promise<Gathered['exchange']> {
    const [first] = links;
    if (!first) return null;
    if (first.certain) gathered.exchange = { link: first, file: awaited(first.url, 'exchange') };
    else if (!isAmesPage && !siteUsesAmes(readSiteDeclaration(await siteRequest, gathered.url, staging))) return null;
    const page = { text: pageFile.text, charset: charsetOf(pageDownload, live?.characterSet) };
    const candidates = await Promise.all(
      links
        .slice(0, MAX_ALTERNATES)
        .map(async (link) => ({ link, file: onlyIfText(decodeExchange(await get(link.url, 'exchange'), page)) })),
    );
    return (
      candidates.find(({ link, file }) => link.certain || claimsAmes(file.text)) ??
      candidates.find(({ file }) => file.state === 'unknown') ??
      null
    );
  }

  const outline = gathered.page?.outline;
  const arrivals = [
    siteRequest.then((siteFile) => ({ siteFile })),
    findExchange(
      outline ? exchangeLinks(outline, gathered.url) : [],
      outline !== undefined && hasAmesMarkup(outline),
    ).then((exchange) => ({ exchange })),
  ];
  reportSoon();
  await Promise.all(
    arrivals.map(async (arrival) => {
      Object.assign(gathered, await arrival);
      reportSoon();
    }),
  );
  clearTimeout(interim);
  return readDeployment(gathered);
}

export interface InspectOptions {
  fetch: typeof fetch;
  /** Treats the page's origin as this production host. */
  stagingFor?: string;
  /** Also reads robots.txt and the site's other signals. */
  signals?: boolean;
  /** Also searches the sitemaps and `llms.txt` for the `.ax.md`, and reads the other signals. */
  discover?: boolean;
}

export async function inspect(url: string, options: InspectOptions): Promise<Report> {
  const getFile: GetFile = (fileUrl, kind) => download(options.fetch, fileUrl, kind);
  const staging = options.stagingFor ? { origin: new URL(url).origin, host: options.stagingFor } : null;
  const deployment = await gatherDeployment(url, { getFile, staging });
  const report = buildReport(deployment);
  if (!options.signals && !options.discover) return report;
  return withSurroundings(report, await readSurroundings(subjectOf(deployment), options.discover === true, getFile));
}
