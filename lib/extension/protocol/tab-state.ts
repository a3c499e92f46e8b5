import { hostOf, isWebUrl } from '../../engine/ames/urls';
import type { Report } from '../../engine/report/report';

export type Obstacle = 'browser-page' | 'store' | 'pdf' | 'file' | 'not-html' | 'no-access' | 'not-loaded' | 'failed';

/** A file is slow; the answer is known, and the findings are not; the AMES files have all been checked. */
export type Stage = 'waiting' | 'answered' | 'finished';

export type TabState =
  | { kind: 'loading' }
  | { kind: 'unreadable'; obstacle: Obstacle }
  /** `snapshot` names the reading of the tab's page that the report's zones refer to. */
  | { kind: 'inspected'; report: Report; snapshot: string; stage: Stage };

const STORE_HOSTS = ['chromewebstore.google.com', 'addons.mozilla.org', 'microsoftedge.microsoft.com'];

/** Why a script could not be run in a tab. The browser hides the URL of a tab that we have no access to. */
export function obstacleAt(url: string | undefined): Obstacle {
  if (!url) return 'no-access';
  if (url.startsWith('file:')) return 'file';
  if (!isWebUrl(url)) return 'browser-page';
  if (STORE_HOSTS.includes(hostOf(url)) || url.startsWith('https://chrome.google.com/webstore')) return 'store';
  return /\.pdf$/i.test(new URL(url).pathname) ? 'pdf' : 'failed';
}
