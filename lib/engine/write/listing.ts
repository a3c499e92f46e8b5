// What the sitemap and `llms.txt` should list.
import { isExchangePath } from '../ames/head';
import { parseUrl } from '../ames/urls';
import { isUnder, pathOnSite } from './addresses';

export interface Listed {
  url: string;
  pageUrl: string;
  title: string;
  /** When the page says that it last changed. */
  modified: string | null;
  /** Set when this run rewrote a file that was there. */
  isRewritten: boolean;
}

export interface Listings {
  site: string;
  listed: Listed[];
  /** The paths of translations whose pages were not written. Their entries stay as they are. */
  untouched: ReadonlySet<string>;
}

/** The path of one of this site's own addresses, however it is spelled. Null for any other. */
export function ownPath(address: string, site: string, base?: string): string | null {
  const url = parseUrl(address.trim(), base)?.href;
  return url && isUnder(url, site) ? pathOnSite(url, site) : null;
}

export const isTranslation = (path: string | null): path is string =>
  path !== null && isExchangePath(encodeURIComponent(path));
