import { blockOf, MANIFEST_BLOCKS } from '../ames/manifest';
import { VERSION_FIELD } from '../ames/snippets';
import type { Manifest } from '../parse/manifest';
import { manifestIssues } from '../parse/manifest-issues';
import { type Path, valueAt } from '../parse/yaml';
import { itemAt } from '../text/lists';
import { describeValue, fieldName, fieldPath } from '../words/fields';
import { code, listOfParts, say } from '../words/message';
import {
  blockAround,
  correctedField,
  leafOf,
  meantField,
  misspeltFields,
  parentOf,
  unindentedBlocks,
} from './manifest-corrections';
import type { Rule } from './rule';

const RESERVED_BLOCK = 'content_integrity';

const LATER_BLOCKS = listOfParts(MANIFEST_BLOCKS.slice(1).flatMap(({ keys }) => keys.map(code)));

const sectionOf = (path: Path): string | undefined => MANIFEST_BLOCKS[blockOf(path[0])]?.section;

export const manifestRules: Rule<Manifest>[] = [
  {
    id: 'manifest-field-missing',
    title: 'The manifest lacks a required field',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check(manifest) {
      const misspelt = misspeltFields(manifest);
      for (const issue of manifestIssues(manifest)) {
        const { path } = issue;
        if (issue.kind !== 'missing' || misspelt.has(`${parentOf(path)}/${leafOf(path)}`)) continue;
        yield {
          message: say`The manifest has no ${code(fieldPath(path))}.${path[0] === 'permissions' ? ' Agents ignore permissions that are not complete.' : ''}`,
          fix: say`Add it. It must be ${leafOf(path) === 'content' ? say`a block whose {zone} names the main content` : issue.expected}.`,
          replacement: leafOf(path) === 'ames_version' ? `\n${VERSION_FIELD}` : undefined,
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
      const { fields, yaml } = manifest;
      const unindented = unindentedBlocks(manifest);
      for (const issue of manifestIssues(manifest)) {
        const value = valueAt(fields, issue.path);
        if (issue.kind !== 'invalid' || (value === null && unindented.has(issue.path.join()))) continue;
        const replacement = correctedField(issue.path, value);
        yield {
          message: say`${code(fieldPath(issue.path))} is ${describeValue(value, 'exchange')}.`,
          fix: say`It must be ${issue.expected}.`,
          replacement,
          replacementFrom: ['exchange'],
          at: replacement ? yaml.fieldSpan(issue.path) : yaml.valueSpan(issue.path),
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
    *check(manifest) {
      const { yaml, fields } = manifest;
      for (const { kind, path } of manifestIssues(manifest)) {
        if (kind !== 'unknown' || path.join() === RESERVED_BLOCK) continue;
        const at = yaml.keySpan(path);
        const [block, meant] = [blockAround(path), meantField(path)];
        if (block) {
          yield {
            message: say`A field that belongs under ${code(block)} is outside it.`,
            fix: say`Indent it under ${code(block)}.`,
            at,
          };
          continue;
        }
        const otherwise =
          blockOf(leafOf(path)) < 0
            ? say`Remove it: a manifest may have only the fields that AMES defines.`
            : say`It belongs at the top level, with no indent.`;
        yield {
          message: say`${fieldName(path, 'exchange')} is not an AMES field.`,
          fix: meant ? say`Did you mean ${code(meant)}?` : otherwise,
          replacement: meant && valueAt(fields, [...path.slice(0, -1), meant]) === undefined ? meant : undefined,
          at,
        };
      }
    },
  },
  {
    id: 'manifest-reserved-block',
    title: 'The manifest uses a block that is kept for a later version',
    severity: 'error',
    section: '7',
    file: 'exchange',
    *check({ fields, yaml }) {
      if (!Object.hasOwn(fields, RESERVED_BLOCK)) return;
      yield {
        message: say`${code(RESERVED_BLOCK)} is kept for a later version of AMES, and may not be used yet.`,
        fix: say`Remove the block.`,
        at: yaml.keySpan([RESERVED_BLOCK]),
      };
    },
  },
  {
    id: 'manifest-block-order',
    title: 'The manifest’s fields are out of order',
    severity: 'error',
    section: '3',
    file: 'exchange',
    *check({ fields, yaml }) {
      const keys = Object.keys(fields).filter((key) => blockOf(key) >= 0);
      const late = keys.findIndex((key, index) => blockOf(key) < blockOf(keys[index - 1]));
      const key = keys[late];
      if (key === undefined) return;
      yield {
        message: say`${code(key)} comes after ${code(itemAt(keys, late - 1))}, but must come before it.`,
        fix: say`Keep this order: the fields about the page, such as {title}, then ${LATER_BLOCKS}.`,
        at: yaml.keySpan([key]),
      };
    },
  },
];
