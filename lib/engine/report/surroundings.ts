// What lies around a page: the site's other signals, and its listings. Read after the verdict, never before it.

import { isTuple, type Policy } from '../ames/policy';
import type { Staging } from '../ames/urls';
import { discover } from '../gather/discovery';
import type { GetFile } from '../gather/download';
import { guarded } from '../gather/guard';
import { getSiteWideFile } from '../gather/site-wide';
import { parseRobots } from '../parse/robots';
import type { Deployment } from '../resolve/deployment';
import { discoveryRules } from '../rules/discovery';
import { apply } from '../rules/rule';
import { signalRules } from '../rules/signals';
import { readSignals } from '../signals';
import type { ServedHead } from '../signals/evidence';
import { collectFindings } from './collect';
import type { Finding } from './finding';
import type { Report } from './report';

/** The little of a deployment that this needs, as plain data. */
export interface Subject {
  url: string;
  staging: Staging | null;
  policy: Policy;
  head: ServedHead | null;
  exchangeUrl: string | null;
}

export interface Surroundings extends Pick<Report, 'signals' | 'discovery'> {
  findings: Finding[];
}

export function subjectOf({ url, staging, served, pageFile }: Deployment): Subject {
  return {
    url,
    staging,
    policy: served?.answer.policy ?? 'unknown',
    head: served && { headers: pageFile.headers, metas: served.page.outline.metas, links: served.page.outline.links },
    exchangeUrl: served?.link?.url ?? null,
  };
}

export async function readSurroundings(
  subject: Subject,
  withDiscovery: boolean,
  getUnguarded: GetFile,
): Promise<Surroundings> {
  const { url, staging, policy, head, exchangeUrl } = subject;
  const getFile = guarded(getUnguarded, url, staging);
  const [file, tdmrep] = await Promise.all([
    getSiteWideFile(getFile, url, '/robots.txt', 'signal'),
    getSiteWideFile(getFile, url, '/.well-known/tdmrep.json', 'signal'),
  ]);
  const robots = parseRobots(file.text);
  const signals = readSignals({
    url,
    page: head,
    robots: file.state === 'unknown' ? null : robots,
    tdmrep: tdmrep.state === 'unknown' ? null : tdmrep.text,
  });
  const discovery =
    withDiscovery && exchangeUrl ? await discover(getFile, url, exchangeUrl, { file, robots }, staging) : null;
  const results = [
    ...apply(signalRules, isTuple(policy) ? { ...signals, tuple: policy } : null),
    ...apply(discoveryRules, discovery),
  ];
  return { signals, discovery, findings: collectFindings(results, {}, true).findings };
}
