import { AMES_VERSION, guessTuple, POSITIONS_LEGEND, permits, SPEC_URL, USES, VALUES_LEGEND } from '../ames/policy';
import { isLanguageTag, readCustom } from '../ames/values';
import type { SiteField, SiteFile } from '../parse/site-file';
import { type SiteContent, type SiteKey, siteKeyOf } from '../resolve/site-declaration';
import { type Message, say } from '../words/message';
import { listOfUses } from '../words/uses';
import { closest } from './suggest';

const SYNONYMS = {
  host: 'AMES-Domain',
  site: 'AMES-Domain',
  language: 'AMES-Locale',
  lang: 'AMES-Locale',
  permissions: 'AMES-Policy',
  specification: 'AMES-Spec',
};

export const meantKey = ({ key }: SiteField, keys: readonly SiteKey[]): string | undefined =>
  closest(key, keys, SYNONYMS);

const bareValue = (written: string): string =>
  written
    .replace(/\s#.*/, '')
    .trim()
    .replace(/^["']|["']$/g, '');

/** The right line, where there is only one. */
export function correctLine(key: SiteKey, written: string, host: string): string | undefined {
  const value = bareValue(written);
  const custom = value.replace(/^custom/i, 'custom');
  const locale = value.replaceAll('_', '-');
  const values: Partial<Record<SiteKey, string | null>> = {
    'AMES-Version': AMES_VERSION,
    'AMES-Policy': guessTuple(value) ?? (readCustom(custom) && custom),
    'AMES-Positions': POSITIONS_LEGEND,
    'AMES-Values': VALUES_LEGEND,
    'AMES-Domain': host,
    'AMES-Locale': isLanguageTag(locale) ? locale : null,
    'AMES-Spec': SPEC_URL,
  };
  return values[key] ? `${key}: ${values[key]}` : undefined;
}

/** A line such as `AMES-Policy = 1/1/0/0`, read as the field that it tries to be. */
function asField({ text, ...line }: SiteFile['strayLines'][number]): SiteField[] {
  const [, key, value = ''] = /^(ames-[a-z]+)[\s=]+(.*)$/i.exec(text) ?? [];
  return key ? [{ key, value, line, keySpan: line, valueSpan: line }] : [];
}

/** Unknown fields and stray lines that are probably a missing field, misspelt. */
export function misspellings({ file, faults }: SiteContent): Map<string | undefined, SiteField> {
  const missing = faults.flatMap((fault) => (fault.kind === 'missing' ? fault.key : []));
  const unknown = missing.length
    ? [...file.fields.filter((field) => !siteKeyOf(field)), ...file.strayLines.flatMap(asField)]
    : [];
  const found = new Map(unknown.map((field) => [meantKey(field, missing), field]));
  found.delete(undefined);
  return found;
}

/** Agents ignore an invalid file, so the fix that mends it also grants what it says. */
export function onceValid(site: SiteContent): Message {
  const field = site.fields.get('AMES-Policy') ?? misspellings(site).get('AMES-Policy');
  const policy = guessTuple(bareValue(field?.value ?? ''));
  const uses = policy ? USES.filter((use) => permits(policy, use)) : [];
  return uses.length
    ? say` Once valid, the file permits ${listOfUses(uses)} on every page with no policy of its own.`
    : [];
}
