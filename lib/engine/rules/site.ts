import { pointsAtAmes, versionIn } from '../ames/head';
import { AMES_VERSION, guessTuple, POSITIONS_LEGEND, SPEC_URL, VALUES_LEGEND } from '../ames/policy';
import { isLanguageTag, readCustom } from '../ames/values';
import type { SiteField } from '../parse/site-file';
import { LEGEND_KEYS, SITE_KEYS, type SiteContent, type SiteKey, siteKeyOf } from '../resolve/site-declaration';
import { code, listOf, quote } from '../words/phrases';
import type { Rule } from './rule';
import { closest } from './suggest';

export interface SiteContext extends SiteContent {
  host: string;
}

const EXPECTED: Record<SiteKey, string> = {
  'AMES-Version': `exactly \`${AMES_VERSION}\``,
  'AMES-Policy': 'a tuple such as `1/0/0/0`, or `custom` followed by nothing but an absolute URL',
  'AMES-Positions': `exactly \`${POSITIONS_LEGEND}\``,
  'AMES-Values': `exactly \`${VALUES_LEGEND}\``,
  'AMES-Publisher': 'the name of the organisation responsible for the site',
  'AMES-Domain': 'a bare host, with no scheme or path',
  'AMES-Locale': 'a BCP 47 language tag, such as `en-US`',
  'AMES-Spec': 'the absolute URL of the specification',
};

const SYNONYMS = {
  host: 'AMES-Domain',
  site: 'AMES-Domain',
  language: 'AMES-Locale',
  lang: 'AMES-Locale',
  permissions: 'AMES-Policy',
  specification: 'AMES-Spec',
};

/** The right line, where there is only one. */
function correctLine(key: SiteKey, written: string, host: string): string | undefined {
  const value = written
    .replace(/\s#.*/, '')
    .trim()
    .replace(/^["']|["']$/g, '');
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

/** Unknown fields that are probably a missing one, misspelt. */
function misspellings({ file, faults }: SiteContent): Map<string | undefined, SiteField> {
  const missing = faults.flatMap((fault) => (fault.kind === 'missing' ? fault.key : []));
  const unknown = missing.length ? file.fields.filter((field) => !siteKeyOf(field)) : [];
  const found = new Map(unknown.map((field) => [closest(field.key, missing, SYNONYMS), field]));
  found.delete(undefined);
  return found;
}

export const siteRules: Rule<SiteContext>[] = [
  {
    id: 'site-field-missing',
    title: 'The site file lacks a required field',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check(site) {
      const misspelt = misspellings(site);
      for (const { kind, key } of site.faults) {
        if (kind !== 'missing') continue;
        const field = misspelt.get(key);
        yield {
          message: `The site file is void: it has no \`${key}\`${field ? `, only ${code(field.key)}` : ''}.`,
          fix: field ? `Rename the field to \`${key}\`.` : `Add \`${key}\`, with ${EXPECTED[key]}.`,
          replacement: field ? `${key}: ${field.value}` : correctLine(key, '', site.host),
          replacementFrom: ['site'],
          at: field?.keySpan ?? site.file.fields.at(-1)?.line,
        };
      }
    },
  },
  {
    id: 'site-field-value',
    title: 'A field of the site file has a wrong value',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check({ faults, fields, host }) {
      const locale = fields.get('AMES-Locale');
      const wrong = faults.flatMap((fault) => (fault.kind === 'wrong' ? fault : []));
      const badLocale = locale && !isLanguageTag(locale.value) ? [{ key: 'AMES-Locale' as const, field: locale }] : [];
      for (const { key, field } of [...wrong, ...badLocale]) {
        const replacement = correctLine(key, field.value, host);
        const comment = /\s#/.test(field.value) ? ' `#` starts a comment only at the start of a line.' : '';
        yield {
          message: `${key === 'AMES-Locale' ? 'The file stands, but' : 'The site file is void:'} \`${key}\` is ${field.value ? code(field.value) : 'blank'}.${comment}`,
          fix: replacement ? `Write ${code(replacement)}.` : `Write ${EXPECTED[key]}.`,
          replacement,
          replacementFrom: ['site'],
          at: field.valueSpan,
        };
      }
    },
  },
  {
    id: 'site-domain-mismatch',
    title: 'The site file names another host',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check({ faults, host }) {
      for (const fault of faults) {
        if (fault.kind !== 'other-host') continue;
        yield {
          message: `The site file is void: it names ${code(fault.field.value)} but is served by ${code(host)}.`,
          fix: 'Each host needs a file that names it. If this is a staging copy, treat it as the production host under Tools in the details panel.',
          replacement: `AMES-Domain: ${host}`,
          replacementFrom: ['site'],
          at: fault.field.valueSpan,
        };
      }
    },
  },
  {
    id: 'site-field-conflict',
    title: 'The site file gives a field two values',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check({ faults }) {
      for (const fault of faults) {
        if (fault.kind !== 'conflict') continue;
        yield {
          message: `The site file is void: \`${fault.key}\` is repeated with a different value.`,
          fix: 'Keep one line.',
          at: fault.field.line,
        };
      }
    },
  },
  {
    id: 'site-field-repeated',
    title: 'The site file repeats a field',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ repeats }) {
      for (const field of repeats) {
        yield {
          message: `\`${siteKeyOf(field)}\` is repeated. If one copy is ever changed, the file becomes void.`,
          fix: 'Keep one line.',
          at: field.line,
        };
      }
    },
  },
  {
    id: 'site-key-case',
    title: 'A key of the site file is in another letter case',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ fields }) {
      const recased = [...fields].filter(([key, field]) => field.key !== key);
      const message = `A strict reader may not know ${listOf(recased.map(([, field]) => code(field.key)))}.`;
      const replacement = recased.map(([key, field]) => `${key}: ${field.value}`).join('\n');
      for (const [, field] of recased)
        yield {
          message,
          fix: 'Write each key in the specification’s letter case.',
          replacement,
          replacementFrom: ['site'],
          at: field.keySpan,
        };
    },
  },
  {
    id: 'site-field-unknown',
    title: 'The site file has an unknown field',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check(site) {
      const reported = new Set(misspellings(site).values());
      for (const field of site.file.fields) {
        if (siteKeyOf(field) || reported.has(field)) continue;
        const meant = closest(field.key, SITE_KEYS, SYNONYMS);
        yield {
          message: `${code(field.key)} is not a field of the site file.`,
          fix: meant ? `Did you mean \`${meant}\`?` : 'Remove the line, or start it with `#` to make it a comment.',
          at: field.keySpan,
        };
      }
    },
  },
  {
    id: 'site-line-syntax',
    title: 'A line of the site file is not a field',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check({ file }) {
      for (const { text, ...at } of file.strayLines) {
        yield {
          message: `${quote(text)} is not blank, a comment or \`Key: Value\`.`,
          fix: 'Put a colon after the key, or start the line with `#`. A comment that wraps needs `#` on each line.',
          at,
        };
      }
    },
  },
  {
    id: 'site-legend-with-custom',
    title: 'A custom site file has a legend',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check({ fields, written }) {
      if (written?.policy !== 'custom') return;
      for (const field of LEGEND_KEYS.flatMap((key) => fields.get(key) ?? [])) {
        yield {
          message: '`AMES-Positions` and `AMES-Values` are not allowed beside `custom`.',
          fix: 'Remove the legend.',
          at: field.line,
        };
      }
    },
  },
  {
    id: 'site-spec',
    title: 'The site file names another specification',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ fields, faults }) {
      const spec = fields.get('AMES-Spec');
      if (!spec || faults.some(({ key }) => key === 'AMES-Spec' || key === 'AMES-Version')) return;
      if (pointsAtAmes(spec.value) && versionIn(spec.value) === AMES_VERSION) return;
      yield {
        message: `\`AMES-Spec\` points at ${code(spec.value)}, not at AMES ${AMES_VERSION}. The file was read as ${AMES_VERSION}.`,
        fix: 'Point it at the version that the file follows.',
        replacement: `AMES-Spec: ${SPEC_URL}`,
        at: spec.valueSpan,
      };
    },
  },
];
