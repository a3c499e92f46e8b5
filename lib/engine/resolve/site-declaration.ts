import { AMES_VERSION, isTuple, POSITIONS_LEGEND, type Stated, VALUES_LEGEND } from '../ames/policy';
import { bareHost, hostOf, hostsMatch, isAbsoluteUrl, productionUrl, type Staging } from '../ames/urls';
import { readStatement } from '../ames/values';
import type { TextFile } from '../gather/decode';
import { hasAmesKey, parseSiteFile, type SiteField, type SiteFile } from '../parse/site-file';
import { looksLikeHtml } from '../parse/syntax';

export const SITE_KEYS = [
  'AMES-Version',
  'AMES-Policy',
  'AMES-Positions',
  'AMES-Values',
  'AMES-Publisher',
  'AMES-Domain',
  'AMES-Locale',
  'AMES-Spec',
] as const;
export type SiteKey = (typeof SITE_KEYS)[number];

export const LEGEND_KEYS: readonly SiteKey[] = ['AMES-Positions', 'AMES-Values'];

export function siteKeyOf(field: SiteField): SiteKey | undefined {
  const written = field.key.toLowerCase();
  return SITE_KEYS.find((key) => key.toLowerCase() === written);
}

/** Each of these makes the file void. */
export type SiteFault =
  { kind: 'missing'; key: SiteKey } | { kind: 'wrong' | 'conflict' | 'other-host'; key: SiteKey; field: SiteField };

export interface SiteContent {
  file: SiteFile;
  fields: Map<SiteKey, SiteField>;
  /** Later fields that repeat a key with the same value. */
  repeats: SiteField[];
  faults: SiteFault[];
  /** What `AMES-Policy` says, even in a void file. */
  written: Stated | null;
}

export interface SiteDeclaration {
  state: 'valid' | 'void' | 'absent' | 'soft-404' | 'redirected' | 'unknown' | 'pending';
  stated: Stated | null;
  /** The host that served the file. */
  host: string;
  content: SiteContent | null;
}

const MEANS_CUSTOM = /^[ \t]*ames-\w*[ \t:="']+custom\b/im;

const unspaced = (value: string): string => value.replace(/\s/g, '');

const VALUE_TESTS: Record<Exclude<SiteKey, 'AMES-Locale'>, (value: string) => boolean> = {
  'AMES-Version': (value) => value === AMES_VERSION,
  'AMES-Policy': (value) => readStatement(value) !== null,
  'AMES-Positions': (value) => value === POSITIONS_LEGEND,
  'AMES-Values': (value) => unspaced(value) === unspaced(VALUES_LEGEND),
  'AMES-Publisher': (value) => value !== '',
  'AMES-Domain': (value) => bareHost(value) !== null,
  'AMES-Spec': isAbsoluteUrl,
};

function comparable(key: SiteKey, value: string): string {
  if (key === 'AMES-Values') return unspaced(value);
  return (key === 'AMES-Domain' && bareHost(value)) || value;
}

/** Null for a text that is no site file at all. */
export function readSiteContent(text: string, host: string): SiteContent | null {
  const file = looksLikeHtml(text) ? null : parseSiteFile(text);
  if (!file || !hasAmesKey(file)) return null;
  const content: SiteContent = { file, fields: new Map(), repeats: [], faults: [], written: null };
  for (const field of file.fields) {
    const key = siteKeyOf(field);
    if (!key) continue;
    const first = content.fields.get(key);
    if (!first) content.fields.set(key, field);
    else if (comparable(key, first.value) === comparable(key, field.value)) content.repeats.push(field);
    else content.faults.push({ kind: 'conflict', key, field });
  }
  content.written = readStatement(content.fields.get('AMES-Policy')?.value ?? '');
  // A misspelled policy must not hide the faults that correcting it would bring out.
  const needsLegends = isTuple(content.written?.policy) || !MEANS_CUSTOM.test(text);
  for (const key of SITE_KEYS) {
    if (key === 'AMES-Locale' || (LEGEND_KEYS.includes(key) && !needsLegends)) continue;
    const field = content.fields.get(key);
    if (!field) content.faults.push({ kind: 'missing', key });
    else if (!VALUE_TESTS[key](field.value)) content.faults.push({ kind: 'wrong', key, field });
    else if (key === 'AMES-Domain' && !hostsMatch(bareHost(field.value) ?? '', host)) {
      content.faults.push({ kind: 'other-host', key, field });
    }
  }
  return content;
}

export function readSiteDeclaration(served: TextFile, pageUrl: string, staging: Staging | null): SiteDeclaration {
  const host = hostOf(productionUrl(served.finalUrl, staging));
  const nothing = { stated: null, host, content: null };
  if (served.state !== 'found') return { ...nothing, state: served.state };
  const content = readSiteContent(served.text, host);
  if (!content) return { ...nothing, state: 'soft-404' };
  if (!hostsMatch(host, hostOf(productionUrl(pageUrl, staging)))) return { ...nothing, state: 'redirected' };
  return content.faults.length
    ? { state: 'void', stated: null, host, content }
    : { state: 'valid', stated: content.written, host, content };
}

export function siteUsesAmes(site: SiteDeclaration): boolean {
  return site.content !== null || site.state === 'redirected';
}
