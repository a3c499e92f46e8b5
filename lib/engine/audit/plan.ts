import { isExchangePath } from '../ames/head';
import { isWebUrl, parseUrl, requestUrl, stagedUrl } from '../ames/urls';
import type { GetFile } from '../gather/download';
import { describeFailure } from '../gather/file';
import { guarded } from '../gather/guard';
import { readLlmsTxt } from '../gather/llms';
import { getSiteWideFile } from '../gather/site-wide';
import { searchSitemaps } from '../gather/sitemaps';
import { parseRobots } from '../parse/robots';
import { say } from '../words/message';
import { type AuditOptions, type AuditPlan, MAX_PAGES, type SkipReason } from './audit';
import { isOnSite, mayCrawl, polite } from './polite';

const SITEMAP_LIMITS = { files: 200, entries: MAX_PAGES * 4 };
const NOT_A_PAGE = /\.(?:pdf|md|txt|xml|json|gz|zip|jpe?g|png|gif|webp|avif|svg|mp[34]|css|js)$/i;

/** A page and its `.ax.md` usually share this. */
const stem = (url: string): string => url.replace(/(?:\/index)?(?:\.ax\.md|\.html?|\/)$/, '');

function pastedUrls({ list, origin }: AuditOptions): string[] {
  const entries = list
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^["']|["',;]+$/g, ''))
    .filter(Boolean);
  const { host, protocol } = new URL(origin);
  const hasHost = (entry: string): boolean =>
    entry
      .toLowerCase()
      .replace(/^www\./, '')
      .startsWith(host.replace(/^www\./, ''));
  return entries.map((entry) =>
    entry.startsWith('/') ? (parseUrl(entry, origin)?.href ?? entry) : hasHost(entry) ? `${protocol}//${entry}` : entry,
  );
}

/** Finds a site's pages and reads its site-wide files, without fetching any page. */
export async function planAudit(
  options: AuditOptions,
  getUnguarded: GetFile,
  onWait: (until: number) => void,
): Promise<AuditPlan> {
  const { origin, source, ownSite, staging } = options;
  const getFile = guarded(polite(getUnguarded, origin, onWait), origin, staging);
  const robotsFile = await getSiteWideFile(getFile, origin, '/robots.txt', 'signal');
  const robots = parseRobots(robotsFile.text);
  const plan: AuditPlan = {
    urls: [],
    skipped: {},
    gaps: [],
    lastmods: [],
    sitemapsWhole: false,
    robots: robotsFile.text,
  };
  // RFC 9309: a robots.txt that is forbidden sets no rules, and one that is unreachable disallows everything.
  if (robotsFile.state === 'unknown' && robotsFile.status !== 401 && robotsFile.status !== 403) {
    plan.robots = null;
    plan.gaps.push(
      say`robots.txt was not read: ${describeFailure(robotsFile)}.${ownSite ? '' : ' Until it can be, only the site’s owner may audit it.'}`,
    );
    if (!ownSite) return plan;
  }

  const local = (url: string): string => requestUrl(stagedUrl(url, staging));
  const sitemaps = await searchSitemaps(getFile, origin, robots, SITEMAP_LIMITS, options.root);
  plan.gaps.push(...sitemaps.gaps);
  plan.sitemapsWhole = !plan.gaps.length;
  plan.lastmods = sitemaps.entries.map(({ url, lastmod }) => [local(url), lastmod]);

  let found = plan.lastmods.map(([url]) => url);
  if (source === 'sitemap' && !sitemaps.filesRead && !sitemaps.gaps.length)
    plan.gaps.push(say`The site has no sitemap. Try {llms.txt} or a list.`);
  if (source === 'list') found = pastedUrls(options).map(local);
  if (source === 'llms') {
    const { file, urls } = await readLlmsTxt(getFile, origin);
    if (file.state !== 'found')
      plan.gaps.push(
        file.state === 'absent'
          ? say`The site has no {llms.txt}.`
          : say`{llms.txt} was not read: ${describeFailure(file)}.`,
      );
    found = urls.map(local);
  }

  const basePath = new URL(options.root ?? origin).pathname;
  const pageStems = new Set(found.filter((url) => !isExchangePath(url)).map(stem));
  function reasonToSkip(url: string): SkipReason | null {
    if (!isWebUrl(url) || (!isExchangePath(url) && NOT_A_PAGE.test(new URL(url).pathname))) return 'not-a-page';
    if (!isOnSite(url, origin) || !new URL(url).pathname.startsWith(basePath)) return 'off-site';
    if (!ownSite && !mayCrawl(robots, url)) return 'disallowed';
    return plan.urls.length < MAX_PAGES ? null : 'over-limit';
  }
  for (const url of new Set(found)) {
    if (isExchangePath(url) && pageStems.has(stem(url))) continue;
    const reason = reasonToSkip(url);
    if (reason) plan.skipped[reason] = (plan.skipped[reason] ?? 0) + 1;
    else plan.urls.push(url);
  }
  return plan;
}
