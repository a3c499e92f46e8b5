// What the standard's schema finds wrong with a manifest's fields.

import { customSchema, manifestSchema, positionsSchema } from '../ames/manifest';
import type { Manifest } from './manifest';
import { type Path, valueAt } from './yaml';

export type FieldIssue =
  { kind: 'unknown'; path: Path } | { kind: 'missing' | 'invalid'; path: Path; expected: string };

interface SchemaIssue {
  code: string;
  path: Path;
  message: string;
  keys?: string[];
}

/** Restates zod's issues as fields that are unknown, missing or invalid. */
function fieldIssues(value: unknown, issues: readonly SchemaIssue[] = [], prefix: Path = []): FieldIssue[] {
  return issues.flatMap((issue): FieldIssue[] => {
    const path = [...prefix, ...issue.path];
    if (issue.code === 'unrecognized_keys')
      return (issue.keys ?? []).map((key) => ({ kind: 'unknown', path: [...path, key] }));
    return [{ kind: valueAt(value, path) === undefined ? 'missing' : 'invalid', path, expected: issue.message }];
  });
}

function findIssues({ fields }: Manifest): FieldIssue[] {
  const permissionsSchema = typeof fields.permissions === 'string' ? customSchema : positionsSchema;
  return [
    ...fieldIssues(fields, manifestSchema.safeParse(fields).error?.issues),
    ...fieldIssues(fields, permissionsSchema.safeParse(fields.permissions).error?.issues, ['permissions']),
  ];
}

const known = new WeakMap<Manifest, FieldIssue[]>();

/** Several rules ask, and the schema is run once. */
export function manifestIssues(manifest: Manifest): FieldIssue[] {
  const issues = known.get(manifest) ?? findIssues(manifest);
  known.set(manifest, issues);
  return issues;
}
