// `ames.config.json`: one set of rules for a whole site. It is stored, so a change of shape needs a migration.
import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import * as z from 'zod/mini';
import { isZoneName } from '../ames/containers';
import { IMAGE_TYPES } from '../ames/manifest';
import { isTuple } from '../ames/policy';
import { isAbsoluteUrl, isWebUrl } from '../ames/urls';
import { readStatement } from '../ames/values';
import { MAX_OMIT_SELECTORS } from '../parse/omitted';
import { isSelector } from '../parse/select';
import { valueAt } from '../parse/yaml';
import { lineIndex } from '../text/lines';

export const RULES_FILE = 'ames.config.json';
export const PUBLISH_KINDS = ['translation', 'manifest', 'head', 'skip'] as const;

// Each error completes "FIELD must be …". Each description is shown by editors.

function textThat(expected: string, test: (value: string) => boolean): z.ZodMiniString<string> {
  return z.string(expected).check(z.refine(test, expected));
}

function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description));
}

const DIGITS = 'four digits for search, answers, storage and training, such as "1/1/0/0"';
const statement = textThat(
  `${DIGITS}, or "custom" and the address of your terms`,
  (text) => !!readStatement(text),
).check(z.meta({ pattern: '^([01]/[01]/[01]/[01]|custom( .+)?)$' }));
const selector = textThat(
  'a CSS selector, on one line',
  (text) => !/[\p{Cc}\u2028\u2029]/u.test(text) && isSelector(text),
);
const publisher = textThat('a name that is not blank', (text) => text.trim() !== '');
const flag = z.boolean('true or false, without quotes');
const pattern = textThat('a path that starts with "/", such as "/archives/**"', (text) => /^(?:\/|\*\*)/.test(text));

const zoneRule = z.strictObject(
  {
    select: described('A CSS selector for the zone’s container.', selector),
    name: z.optional(
      described('The zone’s name.', textThat('lower-case letters, digits and hyphens, such as "comments"', isZoneName)),
    ),
    policy: z.optional(
      described(
        'What the zone and all inside it permit.',
        textThat(DIGITS, isTuple).check(z.meta({ pattern: '^[01]/[01]/[01]/[01]$' })),
      ),
    ),
  },
  'an object such as { "select": "#comments", "policy": "1/0/0/0" }',
);

const pageSettings = {
  content: z.optional(described('A CSS selector for the main content. Without one, it is guessed.', selector)),
  zones: z.optional(described('Parts of a page with a name or a policy of their own.', z.array(zoneRule, 'a list'))),
  omit: z.optional(
    described(
      'CSS selectors for what to leave out of translations.',
      z.array(selector, 'a list of CSS selectors').check(z.maxLength(MAX_OMIT_SELECTORS / 2, 'a list of at most 50')),
    ),
  ),
  publish: z.optional(
    described(
      'A full translation, a manifest with no text, the head tags alone, or nothing.',
      z.enum(PUBLISH_KINDS, '"translation", "manifest", "head" or "skip"'),
    ),
  ),
  dynamicDom: z.optional(described('Set it if scripts change the main content’s containers.', flag)),
  keepHandWritten: z.optional(described('False drops what was written by hand in an earlier manifest.', flag)),
  imageType: z.optional(
    described(
      'What the manifest calls the page’s lead image.',
      z.enum([...IMAGE_TYPES, 'none'], `one of ${IMAGE_TYPES.join(', ')} or none`),
    ),
  ),
};

const pageRule = z.strictObject(
  {
    match: described(
      'A path or a glob from the site’s address, or a list of them.',
      z.union([pattern, z.array(pattern)], 'a path that starts with "/", such as "/archives/**", or a list of them'),
    ),
    policy: z.optional(described(`What these pages permit: ${DIGITS}.`, statement)),
    publisher: z.optional(publisher),
    ...pageSettings,
  },
  'an object such as { "match": "/archives/**", "publish": "head" }',
);

export const siteRulesSchema = z.strictObject(
  {
    $schema: z.optional(z.string('text')),
    site: described(
      'The address of the live site, with its base path if it has one.',
      textThat(
        'the site’s full address with no query, such as "https://example.com"',
        (text) => isAbsoluteUrl(text) && isWebUrl(text) && !/[?#]|^[^/]*\/\/[^/]*@/.test(text),
      ),
    ),
    publisher: described('Who publishes the site.', publisher),
    policy: described(`What each page permits: ${DIGITS}.`, statement),
    sitePolicy: z.optional(described('The default for any page with no tag. It goes in the site file.', statement)),
    ...pageSettings,
    pages: z.optional(described('Exceptions for some pages. Later entries win.', z.array(pageRule, 'a list'))),
    rules: z.optional(
      described(
        'The severity that `ames check` gives a rule.',
        z.record(
          z.string(),
          z.enum(['error', 'warning', 'note', 'off'], '"error", "warning", "note" or "off"'),
          'an object',
        ),
      ),
    ),
  },
  'an object',
);

export type SiteRules = z.infer<typeof siteRulesSchema>;
export type PageRule = z.infer<typeof pageRule>;
export type ZoneRule = z.infer<typeof zoneRule>;
export type Publish = (typeof PUBLISH_KINDS)[number];

/** Its message has a line for each fault, which names the field. */
export class RulesError extends TypeError {}

function fieldName(path: PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').replace(/^\./, '') || 'The file';
}

export function checkRules(value: unknown): SiteRules {
  const { data, error } = siteRulesSchema.safeParse(value);
  if (data) return data;
  const faults = error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => `${fieldName([...issue.path, key])} is not a setting.`);
    const isMissing = valueAt(value, issue.path) === undefined;
    return `${fieldName(issue.path)} ${isMissing ? 'is missing. It must' : 'must'} be ${issue.message}.`;
  });
  throw new RulesError(faults.join('\n'));
}

/** JSON would keep only the last, and the first may be the restriction. */
function repeatedKeys(text: string): string[] {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  visit(text, {
    onObjectProperty(key, _offset, _length, _line, _column, path): void {
      const field = fieldName([...path(), key]);
      (seen.has(field) ? repeated : seen).add(field);
    },
  });
  return [...repeated];
}

/** Comments and trailing commas are allowed. */
export function parseRules(source: string): SiteRules {
  const text = source.replace(/^\uFEFF/, '');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const repeated = repeatedKeys(text);
  if (!errors[0] && repeated.length) throw new RulesError(repeated.map((key) => `${key} is given twice.`).join('\n'));
  if (!errors[0]) return checkRules(value);
  const { line, column } = lineIndex(text)(errors[0].offset);
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new RulesError(`It is not valid JSON at line ${line}, column ${column}: ${cause.toLowerCase()}.`);
}
