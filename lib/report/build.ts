import type { FileStatus } from '../ames/files';
import { type MarkerEntry, REPORT_FORMAT_VERSION, type Report, type Sources } from '../ames/report';
import { UNPAIRED } from '../compare/align';
import type { TextFile } from '../gather/decode';
import { type Deployment, markerPolicy, type Translation } from '../resolve/deployment';
import { checkDeployment } from '../rules';
import { collectFindings, type Locator, locator } from './findings';
import { describeLayers } from './layers';
import { servedVerdict, verdictInBrowser } from './verdict';

function statusOf({ text: _text, ...status }: TextFile): FileStatus {
  return status;
}

export function sourcesOf({ pageFile, siteFile, exchange }: Deployment): Sources {
  return { page: pageFile.text, site: siteFile.text, exchange: exchange?.file.text ?? '' };
}

function markerEntries(translation: Translation, positionOf: Locator): MarkerEntry[] {
  const { markers } = translation.body;
  return markers.map((marker, index) => {
    const zone = translation.parity.zoneOf[index] ?? UNPAIRED;
    return {
      name: marker.name,
      policy: markerPolicy(translation, marker),
      line: positionOf('exchange', marker.start).line,
      span: { start: marker.start, end: markers[index + 1]?.start ?? translation.document.text.length },
      ...(zone !== UNPAIRED && { zone }),
    };
  });
}

export function buildReport(deployment: Deployment): Report {
  const { url, served, live, exchange, translation, usesAmes } = deployment;
  const sources = sourcesOf(deployment);
  const positionOf = locator(sources);
  const { findings, faultyZones } = collectFindings(checkDeployment(deployment), sources, usesAmes, positionOf);
  const verdict = servedVerdict(deployment, faultyZones);
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    url,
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
      exchange: exchange && statusOf(exchange.file),
    },
    findings,
    manifest: deployment.document?.document.manifest?.fields ?? null,
    markers: translation && markerEntries(translation, positionOf),
    signals: null,
    discovery: null,
  };
}
