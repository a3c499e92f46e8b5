import type { Deployment } from '../resolve/deployment';
import { agreementRules } from './agreement';
import { bodyRules } from './body';
import { discoveryRules } from './discovery';
import { charsetRules, frontMatterRules } from './front-matter';
import { headRules } from './head';
import { manifestRules } from './manifest';
import { markerFormRules } from './marker-form';
import { markerPairRules } from './marker-pairs';
import { mediaRules } from './media';
import { nestingRules } from './nesting';
import { fallbackRules, permissionRules } from './permissions';
import { retrievalRules } from './retrieval';
import { apply, type RuleInfo, type RuleResult } from './rule';
import { scriptRules } from './scripts';
import { accessRules, typeRules } from './serving';
import { signalRules } from './signals';
import { type SiteContext, siteFieldRules } from './site-fields';
import { siteLineRules } from './site-lines';
import { fieldLeakRules, textRules } from './text';
import { zoneRules } from './zones';

export const RULE_GROUPS: Record<string, readonly RuleInfo[]> = {
  'Reaching the files': [...retrievalRules, ...typeRules, ...accessRules],
  'The head': headRules,
  Zones: [...zoneRules, ...nestingRules],
  Scripts: scriptRules,
  'The site file': [...siteFieldRules, ...siteLineRules],
  'The manifest': [...charsetRules, ...frontMatterRules, ...manifestRules, ...mediaRules],
  'The manifest against the page': [...permissionRules, ...agreementRules, ...fallbackRules, ...fieldLeakRules],
  'Zone markers': [...markerFormRules, ...markerPairRules],
  'The translation': [...bodyRules, ...textRules],
  'Sitemaps and llms.txt': discoveryRules,
  'Other signals': signalRules,
};

function checkSite({ site }: Deployment): RuleResult[] {
  return apply<SiteContext>(
    [...siteFieldRules, ...siteLineRules],
    site.content && { ...site.content, host: site.host },
  );
}

export function checkDeployment(deployment: Deployment): RuleResult[] {
  const { served, exchange, translation, scripted } = deployment;
  const manifest = exchange?.manifest ?? null;
  return [
    ...apply([...retrievalRules, ...typeRules], deployment),
    ...apply(headRules, served),
    ...apply([...zoneRules, ...nestingRules], served),
    ...apply(scriptRules, scripted),
    ...checkSite(deployment),
    ...apply(charsetRules, deployment),
    ...apply(frontMatterRules, exchange),
    ...apply([...manifestRules, ...mediaRules], manifest),
    ...apply([...permissionRules, ...agreementRules], exchange && manifest && { ...exchange, manifest }),
    ...apply([...fallbackRules, ...fieldLeakRules], exchange),
    ...apply([...markerFormRules, ...markerPairRules], translation),
    ...apply(bodyRules, translation),
    ...apply(textRules, translation),
  ];
}

/** The rules that need no page, for a file that was opened by itself. `lone` is the `.ax.md` beside a blank page. */
export function checkFiles(deployment: Deployment, lone: Deployment | null): RuleResult[] {
  return [
    ...apply(retrievalRules, { ...deployment, served: null, exchangeFile: null }),
    ...apply(typeRules, { ...deployment, exchange: lone?.exchange ?? null, exchangeFile: lone?.exchangeFile ?? null }),
    ...checkSite(deployment),
    ...apply(frontMatterRules, lone?.exchange ?? null),
    ...apply([...manifestRules, ...mediaRules], lone?.exchange?.manifest ?? null),
    ...apply([...markerFormRules, ...bodyRules], lone?.translation ?? null),
  ];
}
