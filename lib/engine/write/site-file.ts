import {
  AMES_VERSION,
  intendedOverride,
  NOTHING_GRANTED,
  POSITIONS_LEGEND,
  SPEC_URL,
  type Stated,
  VALUES_LEGEND,
} from '../ames/policy';
import { inlineStatement } from '../ames/snippets';
import { hostOf } from '../ames/urls';
import { readSiteContent, SITE_KEYS, type SiteContent, type SiteKey, siteKeyOf } from '../resolve/site-declaration';
import { collapseSpace } from '../text/strings';
import { isWider, notWiderThan } from './declared';
import { statedIn } from './settings';
import type { SiteRules } from './site-rules';
import type { Widening } from './widening';

/** What a site file says, or tries to say. Null for any other text. */
export function siteDefaultIn(text: string, site: string): Stated | null {
  const content = readSiteContent(text, hostOf(site));
  const written = content?.fields.get('AMES-Policy')?.value;
  if (written === undefined) return null;
  return content?.written ?? { policy: intendedOverride(written) ?? NOTHING_GRANTED, terms: null };
}

/** An existing file keeps its comments and its optional fields. */
function spellSiteFile(stated: Stated, rules: SiteRules, content: SiteContent | null, existing: string): string {
  const kept = (key: SiteKey): string | undefined =>
    content?.faults.some((fault) => fault.key === key) ? undefined : content?.fields.get(key)?.value;
  const isCustom = stated.policy === 'custom';
  const values: Record<SiteKey, string | undefined> = {
    'AMES-Version': AMES_VERSION,
    'AMES-Policy': inlineStatement(stated),
    'AMES-Positions': isCustom ? undefined : POSITIONS_LEGEND,
    'AMES-Values': isCustom ? undefined : VALUES_LEGEND,
    'AMES-Publisher': collapseSpace(rules.publisher),
    'AMES-Domain': kept('AMES-Domain') ?? hostOf(rules.site),
    'AMES-Locale': kept('AMES-Locale'),
    'AMES-Spec': kept('AMES-Spec') ?? SPEC_URL,
  };
  const comments = content ? existing.split(/\r\n?|\n/).filter((line) => line.trimStart().startsWith('#')) : [];
  // What the format has no place for is not thrown away.
  const surplus = [
    ...(content?.file.fields.filter((field) => !siteKeyOf(field)).map(({ line }) => line) ?? []),
    ...(content?.file.strayLines ?? []),
  ];
  const isRight =
    content && !content.faults.length && !surplus.length && SITE_KEYS.every((key) => kept(key) === values[key]);
  if (isRight) return existing;
  const notes = [...comments, ...surplus.map(({ start, end }) => `# ${existing.slice(start, end)}`)];
  const fields = SITE_KEYS.flatMap((key) => (values[key] === undefined ? [] : `${key}: ${values[key]}`));
  return `${[...notes, ...(notes.length ? [''] : []), ...fields].join('\n')}\n`;
}

export interface WrittenSiteFile {
  text: string;
  widenings: Widening[];
}

/** Null where the rules have no `sitePolicy`. */
export function writeSiteFile(rules: SiteRules, existing: string, widen: boolean): WrittenSiteFile | null {
  if (!rules.sitePolicy) return null;
  const wanted = statedIn(rules.sitePolicy);
  const declared = siteDefaultIn(existing, rules.site) ?? wanted;
  const stated = widen ? wanted : notWiderThan(wanted, [declared]);
  const widening: Widening = {
    scope: 'site',
    declared: declared.policy,
    wanted: wanted.policy,
    source: 'site',
    isRuled: true,
  };
  return {
    text: spellSiteFile(stated, rules, readSiteContent(existing, hostOf(rules.site)), existing),
    widenings: isWider(wanted, declared) ? [widening] : [],
  };
}
