// What a page already declares, in its HTML, its `.ax.md` and the site file. None of it is widened unasked.
import type { Container } from '../ames/outline';
import { readPageDeclaration, strictestIntent } from '../ames/page-declaration';
import {
  intendedOverride,
  isTuple,
  NOTHING_GRANTED,
  type Stated,
  stricterOf,
  type Tuple,
  tupleOf,
  widenedUses,
} from '../ames/policy';
import { alignMarkers } from '../compare/parity';
import { readContent } from '../content/read';
import { readTextFlow } from '../content/text-flow';
import { parseBody } from '../parse/body';
import type { Manifest } from '../parse/manifest';
import { MARKER_LIKE_LINE, readMarker } from '../parse/marker';
import type { ParsedPage } from '../parse/page';
import { isRecord } from '../parse/yaml';
import type { Earlier } from './earlier';

export type DeclaredIn = 'page' | 'exchange' | 'site';

export interface Declared {
  stated: Stated;
  source: DeclaredIn;
}

/** Own terms may permit anything, so they are wider than any reservation, and narrower than any grant. */
export function isWider(wanted: Stated, declared: Stated): boolean {
  if (isTuple(wanted.policy)) return widenedUses(declared.policy, wanted.policy).length > 0;
  return isTuple(declared.policy) && declared.policy !== '1/1/1/1';
}

export function notWiderThan(wanted: Stated, declared: Stated[]): Stated {
  const stricter = declared.filter((one) => isWider(wanted, one));
  const tuples = stricter.map(({ policy }) => policy).filter(isTuple);
  if (!tuples.length) return stricter[0] ?? wanted;
  // Own terms and a reservation have only this in common.
  if (tuples.length < stricter.length) return { policy: NOTHING_GRANTED, terms: null };
  return { policy: [...tuples, wanted.policy].filter(isTuple).reduce(stricterOf), terms: null };
}

/** An invalid block still shows what its author meant to permit. */
function intentOf({ stated, fields: { permissions } }: Manifest): Stated {
  const isGranted = (use: string): boolean => isRecord(permissions) && /^(?:1|true)$/.test(String(permissions[use]));
  return stated ?? { policy: tupleOf(isGranted), terms: null };
}

/** `siteDefault` covers a page that says nothing itself. */
export function declaredForPage(page: ParsedPage, earlier: Earlier | null, siteDefault: Stated | null): Declared[] {
  const { state, stated, readings } = readPageDeclaration(page.outline);
  const declared: Declared[] = [];
  if (state !== 'absent')
    declared.push({ stated: stated ?? { policy: strictestIntent(readings), terms: null }, source: 'page' });
  if (earlier?.manifest) declared.push({ stated: intentOf(earlier.manifest), source: 'exchange' });
  return declared.length || !siteDefault ? declared : [{ stated: siteDefault, source: 'site' }];
}

/** The policy on each zone's marker in the earlier `.ax.md`. `containers` are as they would now be written. */
export function markedPolicies(
  page: ParsedPage,
  containers: Container[],
  { source, bodyStart }: Earlier,
): (Tuple | null)[] {
  const markers = (source.slice(bodyStart).match(MARKER_LIKE_LINE) ?? []).map((line) => readMarker(line, 0, true));
  if (markers.every(({ override }) => override === null)) return [];
  // Parsing the Markdown is the slow part, and is not needed where the markers have not moved.
  const isAligned =
    markers.length === containers.length && markers.every(({ name }, at) => name === containers[at]?.name);
  if (isAligned) return markers.map(({ override }) => intendedOverride(override));

  const body = parseBody(source, bodyStart);
  if (body === 'too-slow') return containers.map(() => NOTHING_GRANTED);
  const { markerOf } = alignMarkers(containers, readTextFlow(readContent(page.document)).blocks, body);
  return markerOf.map((marker) => intendedOverride(body.markers[marker]?.override ?? null));
}
