import { blockOf, IMAGE_TYPES, MANIFEST_BLOCKS, MANIFEST_FIELDS, MEDIA_TYPES } from '../ames/manifest';
import { guessTuple } from '../ames/policy';
import { permissionsBlock, VERSION_FIELD } from '../ames/snippets';
import { isLanguageTag } from '../ames/values';
import type { Manifest } from '../parse/manifest';
import { isRecord, type Path, valueAt } from '../parse/yaml';
import { describeValue, fieldName } from '../words/fields';
import { code, listOf } from '../words/phrases';
import type { Rule } from './rule';
import { closest } from './suggest';

const SYNONYMS = {
  url: 'canonical_url',
  lang: 'locale',
  language: 'locale',
  date: 'date_published',
  updated: 'date_modified',
  lastmod: 'date_modified',
  policy: 'permissions',
  search: 'index',
  training: 'train',
  storage: 'store',
  keywords: 'core_topics',
  tags: 'core_topics',
  keymedia: 'media',
  src: 'url',
};

const RESERVED_BLOCK = 'content_integrity';

const sectionOf = (path: Path): string | undefined => MANIFEST_BLOCKS[blockOf(path[0])]?.section;
const leafOf = (path: Path): string => String(path.at(-1));
const parentOf = (path: Path): string => path.slice(0, -1).join('.');

function meantField(path: Path): string | undefined {
  return closest(leafOf(path), MANIFEST_FIELDS.get(path.length > 1 ? String(path[0]) : '') ?? [], SYNONYMS);
}

/** A misspelt field is one fault, not an unknown field and a missing one. */
function misspeltFields({ issues }: Manifest): Set<string> {
  return new Set(
    issues.filter(({ kind }) => kind === 'unknown').map(({ path }) => `${parentOf(path)}/${meantField(path)}`),
  );
}

/** The block that a field at the top level belongs in. */
function blockAround(path: Path): string | undefined {
  return path.length === 1 && !meantField(path)
    ? [...MANIFEST_FIELDS].find(([, keys]) => keys.includes(leafOf(path)))?.[0]
    : undefined;
}

/** A block whose fields have lost their indent is one fault, not a blank block and some unknown fields. */
function unindentedBlocks({ issues }: Manifest): Set<unknown> {
  return new Set(issues.filter(({ kind }) => kind === 'unknown').map(({ path }) => blockAround(path)));
}

function correctedField(path: Path, value: unknown): string | undefined {
  const key = leafOf(path);
  const written = String(value).trim().toLowerCase();
  if (key === 'ames_version') return VERSION_FIELD;
  if (key === 'permissions') {
    const policy = guessTuple(written) ?? (written === 'custom' ? 'custom' : null);
    return policy ? permissionsBlock({ policy, terms: null }) : undefined;
  }
  if (path[0] === 'permissions' || key === 'dynamic_dom') {
    const on = /^(?:1|true|yes|allow)$/.test(written);
    if (!on && !/^(?:0|false|no|deny)$/.test(written)) return undefined;
    return `${key}: ${key === 'dynamic_dom' ? on : Number(on)}`;
  }
  if (key === 'locale') {
    const tag = String(value).replaceAll('_', '-');
    return isLanguageTag(tag) ? `locale: "${tag}"` : undefined;
  }
  const type = key === 'type' && closest(written, MEDIA_TYPES, { image: 'photo', graph: 'chart' });
  if (type) return `type: "${type}"`;
  return typeof value === 'number' && /^(?:title|publisher|id|zone|alt_text)$/.test(key)
    ? `${key}: "${value}"`
    : undefined;
}

export const manifestRules: Rule<Manifest>[] = [
  {
    id: 'manifest-field-missing',
    title: 'The manifest lacks a required field',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check(manifest) {
      const misspelt = misspeltFields(manifest);
      for (const issue of manifest.issues) {
        const { path } = issue;
        if (issue.kind !== 'missing' || misspelt.has(`${parentOf(path)}/${leafOf(path)}`)) continue;
        yield {
          message: `The manifest has no ${fieldName(path)}.${path[0] === 'permissions' ? ' Partial or missing permissions are void.' : ''}`,
          fix: `Add it: ${leafOf(path) === 'content' ? 'a block with the field `zone`' : issue.expected}.`,
          replacement: leafOf(path) === 'ames_version' ? VERSION_FIELD : undefined,
          at: manifest.yaml.keySpan(path),
          section: sectionOf(path),
        };
      }
    },
  },
  {
    id: 'manifest-field-value',
    title: 'A field of the manifest has a wrong value',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check(manifest) {
      const { issues, fields, yaml } = manifest;
      const unindented = unindentedBlocks(manifest);
      for (const issue of issues) {
        const value = valueAt(fields, issue.path);
        if (issue.kind !== 'invalid' || (value === null && unindented.has(issue.path.join()))) continue;
        yield {
          message: `${fieldName(issue.path)} is ${describeValue(value)}.`,
          fix: `It must be ${issue.expected}.`,
          replacement: correctedField(issue.path, value),
          replacementFrom: ['exchange'],
          at: yaml.valueSpan(issue.path),
          section: sectionOf(issue.path),
        };
      }
    },
  },
  {
    id: 'manifest-field-unknown',
    title: 'The manifest has an unknown field',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check({ issues, yaml }) {
      for (const { kind, path } of issues) {
        if (kind !== 'unknown' || path.join() === RESERVED_BLOCK) continue;
        const at = yaml.keySpan(path);
        const [block, meant] = [blockAround(path), meantField(path)];
        if (block) {
          yield { message: `A field of \`${block}\` is outside its block.`, fix: `Indent it under \`${block}\`.`, at };
          continue;
        }
        const otherwise =
          blockOf(leafOf(path)) < 0
            ? 'Remove it: AMES allows no fields but its own.'
            : 'It belongs at the top level, with no indent.';
        yield {
          message: `${fieldName(path)} is not an AMES field.`,
          fix: meant ? `Did you mean \`${meant}\`?` : otherwise,
          replacement: meant,
          at,
        };
      }
    },
  },
  {
    id: 'manifest-reserved-block',
    title: 'The manifest uses a reserved block',
    severity: 'error',
    section: '7',
    file: 'exchange',
    *check({ fields, yaml }) {
      if (!Object.hasOwn(fields, RESERVED_BLOCK)) return;
      yield {
        message: `\`${RESERVED_BLOCK}\` is reserved for a later version of AMES.`,
        fix: 'Remove the block.',
        at: yaml.keySpan([RESERVED_BLOCK]),
      };
    },
  },
  {
    id: 'manifest-block-order',
    title: 'The manifest’s blocks are out of order',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check({ fields, yaml }) {
      const keys = Object.keys(fields).filter((key) => blockOf(key) >= 0);
      const late = keys.findIndex((key, index) => blockOf(key) < blockOf(keys[index - 1]));
      const key = keys[late];
      if (key === undefined) return;
      yield {
        message: `\`${key}\` comes after \`${keys[late - 1]}\`, but its block must come first.`,
        fix: `Keep the order: ${listOf(MANIFEST_BLOCKS.map(({ title }) => title.toLowerCase()))}.`,
        at: yaml.keySpan([key]),
      };
    },
  },
  {
    id: 'media-id-repeated',
    title: 'Two media items share an id',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ media, yaml }) {
      const seen = new Set<string>();
      for (const { id, index } of media) {
        if (seen.has(id))
          yield {
            message: `The media id ${code(id)} is used twice.`,
            fix: 'Give each item its own id.',
            at: yaml.valueSpan(['media', index, 'id']),
          };
        seen.add(id);
      }
    },
  },
  {
    id: 'media-field-for-type',
    title: 'A media field does not suit the item’s type',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ fields, yaml }) {
      const suited: [string, readonly string[]][] = [
        ['transcript_url', ['video', 'audio']],
        ['ocr_text', IMAGE_TYPES],
      ];
      const items: unknown[] = Array.isArray(fields.media) ? fields.media : [];
      for (const [index, item] of items.entries()) {
        const type = isRecord(item) && MEDIA_TYPES.find((known) => known === item.type);
        for (const [key, types] of suited) {
          if (!type || types.includes(type) || item[key] === undefined) continue;
          yield {
            message: `\`${key}\` is only for ${listOf(types)}, and this item’s type is \`${type}\`.`,
            fix: `Remove \`${key}\`, or correct the type.`,
            at: yaml.keySpan(['media', index, key]),
          };
        }
      }
    },
  },
];
