// What a faulty field of the manifest was probably meant to be.

import { MANIFEST_FIELDS, MEDIA_TYPES } from '../ames/manifest';
import { guessTuple } from '../ames/policy';
import { permissionsBlock, VERSION_FIELD } from '../ames/snippets';
import { isLanguageTag } from '../ames/values';
import type { Manifest } from '../parse/manifest';
import { manifestIssues } from '../parse/manifest-issues';
import type { Path } from '../parse/yaml';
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

export const leafOf = (path: Path): string => String(path.at(-1));
export const parentOf = (path: Path): string => path.slice(0, -1).join('.');

export function meantField(path: Path): string | undefined {
  return closest(leafOf(path), MANIFEST_FIELDS.get(path.length > 1 ? String(path[0]) : '') ?? [], SYNONYMS);
}

/** A misspelt field is one fault, not an unknown field and a missing one. */
export function misspeltFields(manifest: Manifest): Set<string> {
  return new Set(
    manifestIssues(manifest)
      .filter(({ kind }) => kind === 'unknown')
      .map(({ path }) => `${parentOf(path)}/${meantField(path)}`),
  );
}

/** The block that a field at the top level belongs in. */
export function blockAround(path: Path): string | undefined {
  return path.length === 1 && !meantField(path)
    ? [...MANIFEST_FIELDS].find(([, keys]) => keys.includes(leafOf(path)))?.[0]
    : undefined;
}

/** A block whose fields have lost their indent is one fault, not a blank block and some unknown fields. */
export function unindentedBlocks(manifest: Manifest): Set<unknown> {
  return new Set(
    manifestIssues(manifest)
      .filter(({ kind }) => kind === 'unknown')
      .map(({ path }) => blockAround(path)),
  );
}

export function correctedField(path: Path, value: unknown): string | undefined {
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
