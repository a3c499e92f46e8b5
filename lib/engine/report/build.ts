import { canonicalUrl } from '../ames/head';
import type { TextFile } from '../gather/decode';
import type { FileStatus } from '../gather/file';
import type { ExchangeFile } from '../gather/page';
import { isSettled } from '../resolve/answers';
import type { Deployment } from '../resolve/deployment';
import { checkDeployment } from '../rules';
import { sourceOf } from '../text/lines';
import { collectFindings } from './collect';
import { describeLayers } from './layers';
import { markerEntries } from './markers';
import { REPORT_FORMAT_VERSION, type Report, type Sources } from './report';
import { servedVerdict, verdictInBrowser } from './verdict';

export function statusOf({ text: _text, link: _link, ...status }: TextFile & Partial<ExchangeFile>): FileStatus {
  return status;
}

export function sourcesOf({ pageFile, siteFile, exchangeFile }: Deployment): Sources {
  return { page: pageFile.text, site: siteFile.text, exchange: exchangeFile?.text ?? '' };
}

export function buildReport(deployment: Deployment): Report {
  const { url, served, tab, exchangeFile, translation, usesAmes } = deployment;
  const { page, site, exchange } = sourcesOf(deployment);
  const sources = { page: served?.page ?? sourceOf(page), site: sourceOf(site), exchange: sourceOf(exchange) };
  const { findings, zoneFaults } = collectFindings(checkDeployment(deployment), sources, usesAmes);
  const verdict = servedVerdict(deployment, zoneFaults);
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    url,
    canonical: served && canonicalUrl(served.page.outline, url),
    title: (served?.page ?? tab)?.outline.title ?? null,
    inspectedAt: new Date().toISOString(),
    stagingFor: deployment.staging?.host ?? null,
    usesAmes,
    ...verdict,
    inBrowser: tab && !(served && isSettled(deployment)) ? verdictInBrowser(tab) : null,
    mayNeedSignIn: deployment.mayNeedSignIn,
    layers: describeLayers(deployment, verdict, findings),
    files: {
      page: statusOf(deployment.pageFile),
      site: statusOf(deployment.siteFile),
      exchange: exchangeFile && statusOf(exchangeFile),
    },
    findings,
    manifest: deployment.exchange?.manifest?.fields ?? null,
    markers: translation && markerEntries(translation, verdict, sources.exchange),
    signals: null,
    discovery: null,
  };
}
