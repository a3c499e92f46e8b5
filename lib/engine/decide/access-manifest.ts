import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { isWebUrl } from '../ames/urls';
import { LIMITS } from '../parse/limits';
import { lineIndex, type Position } from '../text/lines';
import { fieldName } from '../words/fields';
import { from, type Message, say } from '../words/message';
import { describeSize } from '../words/phrases';
import { ACTIONS } from './request';

const ACCESS_SCHEMA = 'illustrative-ai-access-v0';

const rule = z.enum(['allow', 'review', 'deny'], '"allow", "review" or "deny"');
const text = z.string('text in quotes').check(z.minLength(1, 'text that is not blank'));
const names = z.array(text, 'a list of names');

/** Fields that we do not know are kept, so that a decision can name them as unresolved. */
const accessManifestSchema = z.looseObject(
  {
    schema: z.literal(ACCESS_SCHEMA, `"${ACCESS_SCHEMA}", the only schema supported`),
    policy_id: text,
    revision: text,
    resource: z.string('an absolute http(s) URL').check(z.refine(isWebUrl, 'an absolute http(s) URL')),
    content_version: z.optional(text),
    actions: z.partialRecord(z.enum(ACTIONS), rule, `an object whose keys are among ${ACTIONS.join(', ')}`),
    conditions: z.optional(
      z.looseObject(
        {
          authentication: z.optional(text),
          max_retention_seconds: z.optional(z.number('a number of seconds').check(z.minimum(0, 'zero or more'))),
          retention_scope: z.optional(names),
          attribution: z.optional(names),
          commercial_use: z.optional(rule),
        },
        'an object',
      ),
    ),
  },
  'a JSON object',
);

export type AccessManifest = z.infer<typeof accessManifestSchema>;

export interface ManifestFault extends Position {
  message: Message;
}

export type ManifestReading = { manifest: AccessManifest; unknownFields: string[] } | { faults: ManifestFault[] };

const MAX_FAULTS = 20;

const keysOf = (node: Node | undefined): Node[] =>
  node?.type === 'object' ? (node.children?.flatMap((pair) => pair.children?.[0] ?? []) ?? []) : [];

function read(source: string, faultAt: (offset: number, message: Message) => ManifestFault): ManifestReading {
  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, { disallowComments: true });
  if (!tree || errors[0]) {
    const cause = errors[0]
      ? printParseErrorCode(errors[0].error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    return { faults: [faultAt(errors[0]?.offset ?? 0, say`This is not valid JSON: ${cause}.`)] };
  }
  const [top = [], actions = [], conditions = []] = [[], ['actions'], ['conditions']].map((path) =>
    keysOf(findNodeAtLocation(tree, path)),
  );
  // JSON.parse would keep the last of two rules, where another reader keeps the first.
  const repeated = [top, actions, conditions].flatMap((keys) => {
    const first = new Map(keys.toReversed().map((key) => [key.value, key]));
    return keys
      .filter((key) => first.get(key.value) !== key)
      .map((key) => faultAt(key.offset, say`${from.user.name(key.value)} appears twice.`));
  });
  const result = accessManifestSchema.safeParse(JSON.parse(source));
  const wrong = (result.error?.issues ?? []).slice(0, MAX_FAULTS).map(({ path, message }) => {
    const node = findNodeAtLocation(tree, path as (string | number)[]);
    return faultAt(
      node?.offset ?? tree.offset,
      say`${path.length ? fieldName(path, 'user') : 'The manifest'} ${node ? 'must be' : 'is missing: give'} ${message}.`,
    );
  });
  if (!result.success || repeated.length) return { faults: [...repeated, ...wrong].slice(0, MAX_FAULTS) };

  const { shape } = accessManifestSchema;
  const unknown = (keys: Node[], known: object): string[] =>
    keys.map(({ value }) => String(value)).filter((key) => !Object.hasOwn(known, key));
  return {
    manifest: result.data,
    unknownFields: [...unknown(top, shape), ...unknown(conditions, shape.conditions.def.innerType.shape)],
  };
}

export function readAccessManifest(json: string): ManifestReading {
  const refusal = (message: Message): ManifestReading => ({ faults: [{ line: 1, column: 1, message }] });
  if (json.length > LIMITS.manifest)
    return refusal(say`It is over the size limit of ${describeSize(LIMITS.manifest)}.`);
  const source = json.replace(/^\uFEFF/, '');
  const positionOf = lineIndex(source);
  try {
    return read(source, (offset, message) => ({ ...positionOf(offset), message }));
  } catch {
    return refusal(say`It is nested too deeply to read.`);
  }
}
