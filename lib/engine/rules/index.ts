import type { Deployment } from '../resolve/deployment';
import { agreementRules, fallbackRules } from './agreement';
import { bodyRules } from './body';
import { discoveryRules } from './discovery';
import { charsetRules, frontMatterRules } from './front-matter';
import { headRules } from './head';
import { manifestRules } from './manifest';
import { markerRules } from './markers';
import { retrievalRules } from './retrieval';
import { apply, type RuleInfo, type RuleResult } from './rule';
import { scriptRules } from './scripts';
import { signalRules } from './signals';
import { siteRules } from './site';
import { textRules } from './text';
import { zoneRules } from './zones';

export const RULE_GROUPS: Record<string, readonly RuleInfo[]> = {
  'Reaching the files': retrievalRules,
  'The head': headRules,
  Zones: zoneRules,
  Scripts: scriptRules,
  'The site file': siteRules,
  'The manifest': [...charsetRules, ...frontMatterRules, ...manifestRules],
  'The manifest against the page': [...agreementRules, ...fallbackRules],
  'Markers and parity': markerRules,
  'The body': [...bodyRules, ...textRules],
  Discovery: discoveryRules,
  'Other signals': signalRules,
};

export function checkDeployment(deployment: Deployment): RuleResult[] {
  const { served, site, exchange, translation, scripted } = deployment;
  const manifest = exchange?.manifest ?? null;
  return [
    ...apply(retrievalRules, deployment),
    ...apply(headRules, served),
    ...apply(zoneRules, served),
    ...apply(scriptRules, scripted),
    ...apply(siteRules, site.content && { ...site.content, host: site.host }),
    ...apply(charsetRules, deployment),
    ...apply(frontMatterRules, exchange),
    ...apply(manifestRules, manifest),
    ...apply(agreementRules, exchange && manifest && { ...exchange, manifest }),
    ...apply(fallbackRules, exchange),
    ...apply(markerRules, translation),
    ...apply(bodyRules, translation),
    ...apply(textRules, translation),
  ];
}
