// All that a click will ask for leaves in one round trip, before the engine is there to ask.

import { exchangeLinks } from '../../engine/ames/head';
import type { TabPage } from '../../engine/ames/outline';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { requestUrl, type Staging, stagedUrl } from '../../engine/ames/urls';
import type { GetFile } from '../../engine/gather/download';
import type { FetchKind } from '../../engine/gather/file';
import { amesFileAt } from '../../engine/gather/own-file';
import { ROBOTS_PATH, TDMREP_PATH } from '../../engine/parse/robots';

function firstRequests(tab: TabPage, staging: Staging | null): [string, FetchKind][] {
  const url = requestUrl(tab.url);
  const at = (path: string): string => new URL(path, url).href;
  // After a move within an app, the tab's link may still be the first page's.
  const [link] = tab.firstUrl ? [] : exchangeLinks(tab.outline, url);
  const exchange = link?.certain ? requestUrl(stagedUrl(link.url, staging)) : '';
  const requests: [string, FetchKind][] = [
    [url, 'page'],
    [at(SITE_FILE_PATH), 'site'],
    [exchange, 'exchange'],
    [at(ROBOTS_PATH), 'signal'],
    [at(TDMREP_PATH), 'signal'],
  ];
  // What is on another host is the engine's to judge.
  return amesFileAt(url) ? [] : requests.filter(([address]) => address.startsWith(at('/')));
}

/** Gives a `getFile` that answers from those requests. */
export function startFirstRequests(getFile: GetFile, tab: TabPage, staging: Staging | null): GetFile {
  const started = new Map(firstRequests(tab, staging).map(([url, kind]) => [`${kind} ${url}`, getFile(url, kind)]));
  return (url, kind) => started.get(`${kind} ${url}`) ?? getFile(url, kind);
}
