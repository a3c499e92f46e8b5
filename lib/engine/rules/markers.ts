import { isZoneName } from '../ames/containers';
import { guessTuple, isTuple, type Tuple, widenedUses } from '../ames/policy';
import { markerLine } from '../ames/snippets';
import type { Body } from '../parse/body';
import type { Marker } from '../parse/marker';
import { type ComparedBody, policyAt } from '../resolve/deployment';
import type { Span } from '../text/lines';
import { code, countOf, quote } from '../words/phrases';
import type { Rule } from './rule';

/** The tuple that a zone's marker must carry. */
function requiredTuple(translation: ComparedBody, zone: number): Tuple | null {
  const policy = policyAt(translation, zone);
  return isTuple(policy) && policy !== translation.answer.policy ? policy : null;
}

function expectedMarker(translation: ComparedBody, zone: number): string {
  return markerLine(translation.page.outline.containers[zone]?.name ?? '', requiredTuple(translation, zone));
}

const respelt = ({ name, override }: Marker): string | undefined =>
  name && (override === null || guessTuple(override)) ? markerLine(name, guessTuple(override)) : undefined;

/** Whether the text after a marker gets another answer when the marker is, or is not, seen. */
const changesTuple = ({ markers }: Body, index: number): boolean =>
  (markers[index]?.override ?? null) !== (markers[index - 1]?.override ?? null);

/** Where a missing marker belongs: at its own text, or else at the marker that should follow it. */
function insertionPoint(
  { body, parity }: ComparedBody,
  zone: number,
  textOfMarker: Map<number, Span[]>,
  blocksBefore: number[],
): Span | undefined {
  const previous = parity.markerOf[zone - 1] ?? -1;
  const ownText = textOfMarker.get(previous)?.[blocksBefore[zone] ?? 0];
  return ownText ?? body.markers[previous + 1] ?? textOfMarker.get(previous)?.at(-1) ?? body.markers.at(-1);
}

export const markerRules: Rule<ComparedBody>[] = [
  {
    id: 'marker-glued',
    title: 'A marker shows as text',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check({ body, parity }) {
      for (const [index, marker] of body.markers.entries()) {
        if (marker.fault !== 'glued') continue;
        yield {
          message: 'This marker follows the line above with no blank line between, so Markdown shows it as text.',
          fix: 'Put a blank line before the marker.',
          at: marker,
          zone: parity.zoneOf[index],
          widens: changesTuple(body, index),
        };
      }
    },
  },
  {
    id: 'marker-syntax',
    title: 'A marker is misspelt',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check({ body, parity }) {
      for (const [index, marker] of body.markers.entries()) {
        if (marker.fault !== 'malformed' && isZoneName(marker.label)) continue;
        yield {
          message:
            marker.fault === 'malformed'
              ? 'This line is not in the form of a marker, so agents may not see it.'
              : `The marker’s name is ${marker.label ? code(marker.label) : 'blank'}: only lower-case letters, digits and hyphens are allowed.`,
          fix: 'Write `[//]: # (ames:zone name)` on a line of its own.',
          replacement: respelt(marker),
          replacementFrom: ['exchange'],
          widens: marker.fault === 'malformed' && changesTuple(body, index),
          at: marker,
          zone: parity.zoneOf[index],
        };
      }
    },
  },
  {
    id: 'marker-tuple',
    title: 'A marker’s tuple is void',
    severity: 'error',
    section: '5.2',
    file: 'exchange',
    *check(translation) {
      const { body, parity, declaration, manifest, zones } = translation;
      const hasBaseline = isTuple(declaration.stated?.policy) && manifest?.stated?.policy !== 'custom';
      for (const [index, marker] of body.markers.entries()) {
        const zone = parity.zoneOf[index] ?? -1;
        const place = {
          at: marker,
          zone,
          widens: widenedUses(guessTuple(marker.override) ?? '0/0/0/0', translation.answer.policy).length > 0,
        };
        if (marker.override !== null && !marker.tuple) {
          yield {
            message: `${code(marker.override)} is not a tuple, so this zone takes the page’s permissions.`,
            fix: 'Write four digits, each 0 or 1, joined by slashes, as in the zone’s `data-ames-policy`.',
            replacement: zone < 0 ? respelt(marker) : expectedMarker(translation, zone),
            replacementFrom: ['exchange', 'page'],
            ...place,
          };
        } else if (marker.tuple && !hasBaseline && !zones[zone]?.voided) {
          yield {
            message: 'This marker’s tuple is void, because the page declares no tuple to override.',
            fix: 'Declare a tuple in the head and the manifest, or remove it from the marker.',
            ...place,
          };
        }
      }
    },
  },
  {
    id: 'marker-missing',
    title: 'A container has no marker',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check(translation) {
      const { body, flow, parity, page } = translation;
      const gaps = parity.gaps.filter(({ left }) => left.length);
      if (!gaps.length) return;
      const textOfMarker = new Map<number, Span[]>();
      for (const block of body.blocks)
        if (!textOfMarker.get(block.marker)?.push(block)) textOfMarker.set(block.marker, [block]);
      // How many blocks the zone before each zone puts under its marker.
      const blocksBefore: number[] = [];
      for (const { segment, pieces } of flow.blocks) {
        if (pieces.some(({ optional }) => !optional)) blocksBefore[segment + 1] = (blocksBefore[segment + 1] ?? 0) + 1;
      }
      for (const { left } of gaps) {
        const [zone = 0] = left;
        const container = page.outline.containers[zone];
        if (!container) continue;
        const which = `${code(container.name)} (zone ${zone + 1}${container.sample ? `, ${quote(container.sample)}` : ''})`;
        const under = body.markers[parity.markerOf[zone - 1] ?? -1]?.tuple ?? translation.answer.policy;
        yield {
          message:
            left.length === 1
              ? `The marker for ${which} is missing.`
              : `${countOf(left.length, 'marker')} in a row are missing, starting with the one for ${which}.`,
          fix: 'Every container needs a marker, even an empty one. Add it here, after a blank line, or regenerate the file.',
          replacement:
            left.length <= 20 ? left.map((missing) => expectedMarker(translation, missing)).join('\n') : undefined,
          replacementFrom: ['page'],
          at: insertionPoint(translation, zone, textOfMarker, blocksBefore),
          zone,
          widens: left.some((missing) => widenedUses(policyAt(translation, missing), under).length > 0),
        };
      }
    },
  },
  {
    id: 'marker-surplus',
    title: 'A marker has no container',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check({ body, parity, page }) {
      if (!page.outline.containers.length) return;
      for (const { right } of parity.gaps) {
        const marker = body.markers[right[0] ?? -1];
        if (!marker) continue;
        const which = `${code(marker.name)} (marker ${(right[0] ?? 0) + 1})`;
        yield {
          message: `The served HTML has no container here for ${right.length === 1 ? which : `${countOf(right.length, 'marker')} in a row, starting with ${which}`}.`,
          fix: 'Remove the marker, or regenerate the file. Closing tags, and containers that scripts add, get no marker.',
          widens: right.some((index) => changesTuple(body, index)),
          at: marker,
        };
      }
    },
  },
  {
    id: 'marker-renamed',
    title: 'A marker’s name is not its container’s',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check(translation) {
      for (const [index, marker] of translation.body.markers.entries()) {
        const zone = translation.parity.zoneOf[index] ?? -1;
        const container = translation.page.outline.containers[zone];
        if (!container || container.name === marker.name || !isZoneName(marker.label)) continue;
        yield {
          message: `The marker says ${code(marker.name)}, but the container here is ${code(container.name)}.`,
          fix: 'A marker takes its container’s `data-ames`, or else its tag name.',
          replacement: expectedMarker(translation, zone),
          replacementFrom: ['page'],
          at: marker,
          zone,
        };
      }
    },
  },
  {
    id: 'zone-tuples-disagree',
    title: 'A marker and its container give different permissions',
    severity: 'error',
    section: '4',
    file: 'exchange',
    widens: true,
    *check(translation) {
      const { body, parity, declaration, manifest, answer, zones } = translation;
      if (!isTuple(declaration.stated?.policy)) return;
      for (const [index, marker] of body.markers.entries()) {
        const zone = parity.zoneOf[index] ?? -1;
        const html = zones[zone];
        if (!html || (marker.override !== null && !marker.tuple)) continue;
        const markdown = marker.tuple ?? manifest?.stated?.policy ?? answer.policy;
        // Where neither side overrides, the difference is the manifest's, and is reported once.
        if (markdown === html.policy || (!marker.tuple && html.policy === answer.policy)) continue;
        yield {
          message: `For ${code(marker.name)}, the HTML gives ${code(html.policy)} and the \`.ax.md\` gives ${code(markdown)}. An agent may rely on either.`,
          fix: 'Put the same tuple in the marker and in the container’s `data-ames-policy`.',
          replacement: html.layer === 'zone' ? expectedMarker(translation, zone) : undefined,
          replacementFrom: ['page'],
          at: marker,
          zone,
        };
      }
    },
  },
];
