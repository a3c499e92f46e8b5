import type { Deployment } from '../resolve/deployment';
import { checkDeployment } from '../rules';
import { textRules } from '../rules/text';
import { sourceOf } from '../text/lines';
import { answerReport, sourcesOf } from './answer';
import { collectFindings } from './collect';
import { markerEntries } from './markers';
import type { Report } from './report';

export function buildReport(deployment: Deployment): Report {
  const { served, translation, usesAmes } = deployment;
  const { page, site, exchange } = sourcesOf(deployment);
  const sources = { page: served?.page ?? sourceOf(page), site: sourceOf(site), exchange: sourceOf(exchange) };
  const collected = collectFindings(checkDeployment(deployment), sources, usesAmes);
  const isStale = collected.findings.some(({ rule }) => textRules.some(({ id }) => id === rule));
  const report = answerReport(deployment, { ...collected, isStale });
  return { ...report, markers: translation && markerEntries(translation, report, sources.exchange) };
}
