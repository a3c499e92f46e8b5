import { isZoneName } from '../ames/containers';
import type { StrayAttribute } from '../ames/outline';
import { guessTuple, isTuple, NOTHING_GRANTED, readTuple, widenedUses } from '../ames/policy';
import { containerAt } from '../content/nearby';
import { attribute } from '../parse/html';
import { locate } from '../parse/page';
import type { ServedPage } from '../resolve/deployment';
import { code, from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { FindingInit, Rule } from './rule';
import { FOUR_DIGITS, nameFallback, valueOrBlank } from './wording';
import { blockAround, overrideAttribute } from './wrapping';

/** Moves a policy from a block to a new container around it. */
function wrapStray(served: ServedPage, stray: StrayAttribute): Pick<FindingInit, 'at' | 'replacement'> | null {
  const { page, link, declaration } = served;
  const node = page.nodes[stray.node];
  const block = node && blockAround(page, node);
  const written = locate(page, stray, 'data-ames-policy');
  const tuple = node && guessTuple(attribute(node, 'data-ames-policy'));
  if (
    !block ||
    block.node !== node ||
    !written ||
    !tuple ||
    !isTuple(declaration.stated?.policy) ||
    attribute(node, 'data-ames') !== null
  )
    return null;
  const bare = page.text.slice(block.start, written.start).trimEnd() + page.text.slice(written.end, block.end);
  // No marker says where a zone ends, so an empty container starts the one around it again.
  const around = readTuple(attribute(containerAt(node) ?? page.document, 'data-ames-policy'));
  const reset = link ? `<div${around ? ` ${overrideAttribute(around)}` : ''}></div>` : '';
  return { at: block, replacement: `<div ${overrideAttribute(tuple)}>${bare}</div>${reset}` };
}

/** Past these, the places share one finding. */
const MAX_WRAPPED = 5;

export const zoneRules: Rule<ServedPage>[] = [
  {
    id: 'zone-name',
    title: 'A zone’s name is invalid',
    severity: 'error',
    section: '4',
    file: 'page',
    *check({ page }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        const { label, name } = container;
        if (label === null || isZoneName(label)) continue;
        yield {
          message: say`{data-ames} is ${label ? from.page.name(label) : 'blank'}, so agents call this zone ${from.page.name(name)}.`,
          fix: say`Use only lower-case letters, digits and hyphens.`,
          replacement: `data-ames="${name}"`,
          replacementFrom: ['page'],
          at: locate(page, container, 'data-ames'),
          zone,
        };
      }
    },
  },
  {
    id: 'zone-policy-value',
    title: 'A zone’s own policy cannot be read',
    severity: 'error',
    section: '5.2',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page, zones }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        if (zones[zone]?.voided !== 'malformed') continue;
        const tuple = guessTuple(container.override);
        yield {
          message: say`{data-ames-policy} is ${valueOrBlank(container.override ?? '', 'page')}, which is invalid, so agents use the page’s policy for this zone.`,
          fix: tuple
            ? say`Write ${code(tuple)}.`
            : say`Write ${FOUR_DIGITS}. A zone cannot have its own terms ({custom}).`,
          replacement: tuple ? overrideAttribute(tuple) : undefined,
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'zone-needs-page-tuple',
    title: 'A zone’s own policy needs a policy on the page',
    severity: 'error',
    section: '5.2',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page, zones, declaration }) {
      const reasons = {
        valid: say`the page declares your own terms ({custom})`,
        void: say`the page’s {ames-policy} tag is invalid`,
        absent: say`the page has no {ames-policy} tag`,
      };
      for (const [zone, container] of page.outline.containers.entries()) {
        if (zones[zone]?.voided !== 'no-page-tuple') continue;
        yield {
          message: say`Agents ignore this {data-ames-policy}, because ${reasons[declaration.state]}.`,
          fix: say`Give the page a valid {ames-policy} tag with four digits, such as {1/1/0/0}. The site’s default is not enough.`,
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'zone-widening',
    title: 'A zone’s invalid policy leaves more permitted than you meant',
    severity: 'warning',
    section: '5.2',
    file: 'page',
    regenerates: 'afterwards',
    widens: true,
    *check({ page, zones, answer }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        if (!zones[zone]?.voided) continue;
        const widened = widenedUses(guessTuple(container.override) ?? NOTHING_GRANTED, answer.policy);
        if (!widened.length) continue;
        yield {
          message: say`Agents ignore the ${from.page.name(container.name)} zone’s own policy and use ${nameFallback(answer)}, ${code(answer.policy)}, which permits ${listOfUses(widened)}.`,
          fix:
            zones[zone].voided === 'malformed'
              ? say`Correct the zone’s {data-ames-policy}.`
              : say`Give the page a valid {ames-policy} tag with four digits, so that the zone’s own policy counts.`,
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'attribute-not-on-container',
    title: 'An AMES attribute is on an element that cannot be a zone',
    severity: 'warning',
    section: '4',
    file: 'page',
    regenerates: 'afterwards',
    *check(served) {
      const { page, link } = served;
      for (const [index, stray] of page.outline.strays.entries()) {
        const wrapped = index < MAX_WRAPPED ? wrapStray(served, stray) : null;
        yield {
          message: say`Agents ignore ${code(stray.attribute)} on ${from.page.name(`<${stray.tag}>`)}: only a container, such as {<div>} or {<section>}, makes a zone.`,
          fix: say`Wrap the content in a container, and move the attribute there.${wrapped && link ? ' The empty container after it ends the zone in the .ax.md.' : ''}`,
          at: locate(page, stray, stray.attribute),
          ...wrapped,
          replacementFrom: ['page'],
          widens: stray.attribute === 'data-ames-policy',
        };
      }
    },
  },
];
