import { canonicalUrl } from '../ames/head';
import type { TextFile } from '../gather/decode';
import type { FileStatus } from '../gather/file';
import type { Deployment } from '../resolve/deployment';
import { checkDeployment } from '../rules';
import { collectFindings, locator } from './collect';
import { describeLayers } from './layers';
import { markerEntries } from './markers';
import { REPORT_FORMAT_VERSION, type Report, type Sources } from './report';
import { servedVerdict, verdictInBrowser } from './verdict';

function statusOf({ text: _text, ...status }: TextFile): FileStatus {
  return status;
}

export function sourcesOf({ pageFile, siteFile, linked }: Deployment): Sources {
  return { page: pageFile.text, site: siteFile.text, exchange: linked?.file.text ?? '' };
}

export function buildReport(deployment: Deployment): Report {
  const { url, served, live, linked, translation, usesAmes } = deployment;
  const sources = sourcesOf(deployment);
  const positionOf = locator(sources);
  const { findings, faultyZones } = collectFindings(checkDeployment(deployment), sources, usesAmes, positionOf);
  const verdict = servedVerdict(deployment, faultyZones);
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    url,
    canonical: served && canonicalUrl(served.page.outline, url),
    title: (served?.page ?? live)?.outline.title ?? null,
    inspectedAt: new Date().toISOString(),
    stagingFor: deployment.staging?.host ?? null,
    usesAmes,
    ...verdict,
    inBrowser: !served && live ? verdictInBrowser(live) : null,
    mayNeedSignIn: deployment.mayNeedSignIn,
    layers: describeLayers(deployment, verdict, findings),
    files: {
      page: statusOf(deployment.pageFile),
      site: statusOf(deployment.siteFile),
      exchange: linked && statusOf(linked.file),
    },
    findings,
    manifest: deployment.exchange?.manifest?.fields ?? null,
    markers: translation && markerEntries(translation, verdict, positionOf),
    signals: null,
    discovery: null,
  };
}
