import { type Document, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, visit } from 'yaml';
import type { Span } from '../text/lines';

export type Path = readonly PropertyKey[];

export interface YamlFault {
  /** A code of the yaml library, or `TOO_COMPLEX`. */
  code: string;
  at: Span;
}

/** A YAML or JSON text, with the place of each of its fields. */
export interface YamlData {
  value: unknown;
  fault: YamlFault | null;
  /** The field's value, or the nearest field above it that exists. */
  valueSpan(path: Path): Span;
  keySpan(path: Path): Span;
  /** The key and its value together. */
  fieldSpan(path: Path): Span;
  /** What goes between a field and a new one before it: a line break and its indent, or a comma within braces. */
  separatorAt(path: Path): string;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (parent, key) =>
      typeof parent === 'object' && parent && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined,
    value,
  );
}

// No valid manifest comes near these.
const MAX_DEPTH = 20;
const MAX_ITEMS = 6000;
const MAX_ALIASES = 100;

const keyOf = (pair: Pair): string => String(isScalar(pair.key) ? pair.key.value : pair.key);

/** `offset` is where the text starts in its file. */
export function parseYaml(text: string, offset = 0): YamlData {
  const start: Span = { start: offset, end: offset };
  const spanOf = (node: unknown): Span | undefined =>
    isNode(node) && node.range && node.range[1] > node.range[0]
      ? { start: offset + node.range[0], end: offset + node.range[1] }
      : undefined;
  const pairsByMap = new Map<unknown, Map<string, Pair>>();
  let document: Document | undefined;
  let value: unknown;
  let fault: YamlFault | null = null;

  try {
    // The library's own check for repeated keys takes quadratic time.
    document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
    const [error] = document.errors;
    if (error) fault = { code: error.code, at: { start: offset + error.pos[0], end: offset + error.pos[1] } };
    let aliases = 0;
    visit(document, {
      Alias(): void {
        if (++aliases > MAX_ALIASES) throw new RangeError('Too complex');
      },
      Collection(_key, collection, path): void {
        if (path.length > MAX_DEPTH || collection.items.length > MAX_ITEMS) throw new RangeError('Too complex');
        if (!isMap(collection)) return;
        const pairs = new Map<string, Pair>();
        for (const pair of collection.items) {
          if (pairs.has(keyOf(pair))) fault ??= { code: 'DUPLICATE_KEY', at: spanOf(pair.key) ?? start };
          pairs.set(keyOf(pair), pair);
        }
        pairsByMap.set(collection, pairs);
      },
    });
    // Through JSON, so that an alias to its own ancestor is refused and the value is plain data.
    if (!fault) value = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: MAX_ALIASES })));
  } catch {
    fault ??= { code: 'TOO_COMPLEX', at: start };
  }

  function find(path: Path): { key: Span; value: Span; end?: number | undefined } {
    let node: unknown = document?.contents;
    let found: ReturnType<typeof find> = { key: start, value: start };
    for (const step of path) {
      const pair = isMap(node) ? pairsByMap.get(node)?.get(String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const key = spanOf(pair?.key) ?? spanOf(node);
      if (!key) return { key: found.key, value: found.key };
      found = { key, value: (isScalar(node) && spanOf(node)) || key, end: spanOf(node)?.end };
    }
    return found;
  }

  function fieldSpan(path: Path): Span {
    const { key, end } = find(path);
    const afterKey = key.end + (/^\s*:/.exec(text.slice(key.end - offset))?.[0].length ?? 0);
    return {
      start: key.start,
      end: key.start + text.slice(key.start - offset, (end ?? afterKey) - offset).trimEnd().length,
    };
  }

  function separatorAt(path: Path): string {
    const at = find(path).key.start - offset;
    const lead = text.slice(text.lastIndexOf('\n', at) + 1, at);
    return lead.trim() ? ', ' : `\n${lead}`;
  }

  return {
    value,
    fault,
    fieldSpan,
    separatorAt,
    valueSpan: (path) => find(path).value,
    keySpan: (path) => find(path).key,
  };
}
