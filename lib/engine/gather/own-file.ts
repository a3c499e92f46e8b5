import { isExchangePath } from '../ames/head';
import { SITE_FILE_PATH } from '../ames/policy';
import { parseUrl } from '../ames/urls';

/** Which AMES file an address names, where it names one and not a page. */
export function amesFileAt(url: string): 'exchange' | 'site' | null {
  if (isExchangePath(url)) return 'exchange';
  return parseUrl(url)?.pathname === SITE_FILE_PATH ? 'site' : null;
}
