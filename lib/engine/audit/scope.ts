// Which addresses an audit covers, and which of them are one page.
import { isExchangePath } from '../ames/head';
import { isWebUrl } from '../ames/urls';
import type { Robots } from '../parse/robots';
import type { AuditOptions, SkipReason } from './audit';
import { isOnSite, mayCrawl } from './polite';

const NOT_A_PAGE =
  /\.(?:pdf|md|txt|xml|rss|atom|json|csv|gz|zip|tar|dmg|exe|iso|docx?|xlsx?|pptx?|epub|jpe?g|png|gif|webp|avif|svg|ico|mp[34]|webm|woff2?|css|js)$/i;

export function reasonToSkip(url: string, { origin, root, ownSite }: AuditOptions, robots: Robots): SkipReason | null {
  if (!isWebUrl(url)) return 'not-a-page';
  const { pathname } = new URL(url);
  if (!isExchangePath(url) && NOT_A_PAGE.test(pathname)) return 'not-a-page';
  if (!isOnSite(url, origin) || !`${pathname}/`.startsWith(new URL(root ?? origin).pathname)) return 'off-site';
  return ownSite || mayCrawl(robots, url) ? null : 'disallowed';
}

/** Equal for the spellings that a static server takes for one page. */
export function pageKey(url: string): string {
  return url.replace(/\/index\.html?(?=\?|$)/, '/');
}
