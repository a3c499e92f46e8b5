// What lies around a page: the site's other signals, and its listings. Read after the verdict, never before it.

import { baseUrl } from '../ames/head';
import type { Staging } from '../ames/urls';
import { discover } from '../gather/discovery';
import type { GetFile } from '../gather/download';
import { guarded } from '../gather/guard';
import { getSiteWideFile } from '../gather/site-wide';
import { parseRobots } from '../parse/robots';
import { resolvePage } from '../resolve/cascade';
import type { Deployment, ServedPage } from '../resolve/deployment';
import { discoveryRules } from '../rules/discovery';
import { apply } from '../rules/rule';
import { signalContext, signalRules } from '../rules/signals';
import { readSignals } from '../signals';
import type { Wanted } from '../signals/corrections';
import type { ServedHead } from '../signals/evidence';
import { collectFindings } from './collect';
import type { Finding } from './finding';
import type { Report } from './report';
import { withSurroundings } from './report';

/** The little of a deployment that this needs, as plain data. */
export interface Subject {
  url: string;
  staging: Staging | null;
  wanted: Wanted;
  head: ServedHead | null;
  exchangeUrl: string | null;
}

export interface Surroundings extends Pick<Report, 'signals' | 'discovery'> {
  findings: Finding[];
}

function headOf({ url, page: { outline } }: ServedPage, headers: ServedHead['headers']): ServedHead {
  const { metas, links, licences } = outline;
  return { headers, metas, links, licences, base: baseUrl(outline, url) };
}

export function wantedOf({ served, site }: Deployment): Wanted {
  const zonePolicies = new Set(served?.zones.map(({ policy }) => policy));
  return {
    policy: served?.answer.policy ?? 'unknown',
    zones: [...zonePolicies].map((policy) => ({ policy })),
    site: resolvePage(null, site).policy,
  };
}

export function subjectOf(deployment: Deployment): Subject {
  const { url, staging, served, pageFile } = deployment;
  return {
    url,
    staging,
    wanted: wantedOf(deployment),
    head: served && headOf(served, pageFile.headers),
    exchangeUrl: served?.link?.url ?? null,
  };
}

export async function readSurroundings(
  subject: Subject,
  withDiscovery: boolean,
  getUnguarded: GetFile,
): Promise<Surroundings> {
  const { url, staging, wanted, head, exchangeUrl } = subject;
  const getFile = guarded(getUnguarded, url, staging);
  const [file, tdmrep] = await Promise.all([
    getSiteWideFile(getFile, url, '/robots.txt', 'signal'),
    getSiteWideFile(getFile, url, '/.well-known/tdmrep.json', 'signal'),
  ]);
  const robots = parseRobots(file.text);
  const evidence = {
    url,
    page: head,
    robots: file.state === 'unknown' ? null : robots,
    tdmrep: tdmrep.state === 'unknown' ? null : tdmrep.text,
  };
  const signals = await readSignals(evidence, getFile, staging);
  const discovery =
    withDiscovery && exchangeUrl ? await discover(getFile, url, exchangeUrl, { file, robots }, staging) : null;
  const results = [...apply(signalRules, signalContext(signals, wanted)), ...apply(discoveryRules, discovery)];
  return { signals, discovery, findings: collectFindings(results).findings };
}

export async function withSignals(
  report: Report,
  deployment: Deployment,
  getFile: GetFile,
  discover = false,
): Promise<Report> {
  return withSurroundings(report, await readSurroundings(subjectOf(deployment), discover, getFile));
}
