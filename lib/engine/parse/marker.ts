import { zoneName } from '../ames/containers';
import { readTuple, type Tuple } from '../ames/policy';
import type { Span } from '../text/lines';

export interface Marker extends Span {
  name: string;
  /** The name as written. */
  label: string;
  /** What follows the `|`, as written. */
  override: string | null;
  tuple: Tuple | null;
  /** `glued` follows text with no blank line, so it renders. Both faults still count for parity. */
  fault: 'glued' | 'malformed' | null;
}

/** A line that tries to be a marker. Only CommonMark can tell whether it is one. */
export const MARKER_LIKE_LINE = /\[\/\/\][^\r\n]{0,8}?ames ?: ?zone[^\r\n]*/gi;

/** What may stand before a marker on its line: indentation, and the marks of quotes and lists. */
export const MARKER_PREFIX = /[ \t>*+\d.)-]*/.source;

const WELL_FORMED = /^\[\/\/\]:\s*#\s+\(\s*ames:zone(?:\s[^()]*)?\)\s*$/;

const CONTENT = /ames ?: ?zone:?([^)"']*)/gi;
const MARKER_LINE = new RegExp(`^${MARKER_PREFIX}(\\[//\\]: # \\(ames:zone [^()\\r\\n]*\\))[ \\t]*$`, 'gm');

/** The tuples of all that could be taken for a marker, in code or not. */
export function possibleTuples(text: string): Set<Tuple> {
  const overrides = Array.from(text.matchAll(CONTENT), ([, content = '']) => content.slice(content.indexOf('|') + 1));
  return new Set(overrides.flatMap((override) => readTuple(override) ?? []));
}

/** The lines that are spelt as markers. Only CommonMark can tell whether each is one. */
export function markerLines(text: string): Marker[] {
  return Array.from(text.matchAll(MARKER_LINE), ({ 0: line, 1: marker = '', index }) =>
    readMarker(marker, index + line.indexOf('['), true),
  );
}

export function readMarker(source: string, start: number, isDefinition: boolean): Marker {
  const content = source.matchAll(CONTENT).next().value?.[1] ?? '';
  const bar = content.indexOf('|');
  const label = (bar < 0 ? content : content.slice(0, bar)).trim();
  const override = bar < 0 ? null : content.slice(bar + 1).trim();
  const wellFormed = WELL_FORMED.test(source);
  return {
    start,
    end: start + source.trimEnd().length,
    name: zoneName('', label),
    label,
    override,
    tuple: readTuple(override),
    fault: wellFormed ? (isDefinition ? null : 'glued') : 'malformed',
  };
}
