import { isZoneName } from '../ames/containers';
import { guessTuple, isTuple, NOTHING_GRANTED, widenedUses } from '../ames/policy';
import { locate, spanOfText } from '../parse/page';
import { blockText } from '../parse/text-flow';
import { policyAt, type ServedPage } from '../resolve/deployment';
import { unprotectedDescendants } from '../resolve/inheritance';
import { code, countOf, listOf, quote } from '../words/phrases';
import type { Rule } from './rule';

const overrideAttribute = (tuple: string): string => `data-ames-policy="${tuple}"`;

export function zoneLabel({ page }: ServedPage, zone: number): string {
  const container = page.outline.containers[zone];
  return container ? code(container.name) : 'the page';
}

export const zoneRules: Rule<ServedPage>[] = [
  {
    id: 'zone-name',
    title: 'A zone name is not valid',
    severity: 'error',
    section: '4',
    file: 'page',
    *check({ page }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        const { label, name } = container;
        if (label === null || isZoneName(label)) continue;
        yield {
          message: `\`data-ames\` is ${label ? code(label) : 'empty'}, so agents call this zone ${code(name)}.`,
          fix: 'Use only lower-case letters, digits and hyphens.',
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
    title: 'A zone’s override cannot be read',
    severity: 'error',
    section: '5.2',
    file: 'page',
    *check({ page, zones }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        if (zones[zone]?.voided !== 'malformed') continue;
        const tuple = guessTuple(container.override);
        yield {
          message: `The override ${code(container.override ?? '')} is not a tuple, so the zone takes the page’s policy.`,
          fix: tuple
            ? `Write \`${tuple}\`.`
            : 'Write four digits, each 0 or 1, joined by slashes. A zone cannot be `custom`.',
          replacement: tuple ? overrideAttribute(tuple) : undefined,
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'zone-needs-page-tuple',
    title: 'An override has no page tuple to override',
    severity: 'error',
    section: '5.2',
    file: 'page',
    *check({ page, zones, declaration }) {
      const reasons = {
        valid: 'the page is `custom`',
        void: 'the page’s tag is void',
        absent: 'the page has no `ames-policy` tag',
      };
      for (const [zone, container] of page.outline.containers.entries()) {
        if (zones[zone]?.voided !== 'no-page-tuple') continue;
        yield {
          message: `\`data-ames-policy\` is void, because ${reasons[declaration.state]}.`,
          fix: 'Declare a valid tuple in the page’s head. The site file’s is not enough.',
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'zone-widening',
    title: 'A void override leaves more permitted than it meant',
    severity: 'warning',
    section: '5.2',
    file: 'page',
    widens: true,
    *check({ page, zones, answer }) {
      for (const [zone, container] of page.outline.containers.entries()) {
        if (!zones[zone]?.voided) continue;
        const widened = widenedUses(guessTuple(container.override) ?? NOTHING_GRANTED, answer.policy);
        if (!widened.length) continue;
        yield {
          message: `The void override on ${code(container.name)} does not reserve ${listOf(widened)}: agents follow ${code(answer.policy)} there.`,
          fix: 'Make the override valid.',
          at: locate(page, container, 'data-ames-policy'),
          zone,
        };
      }
    },
  },
  {
    id: 'attribute-not-on-container',
    title: 'An AMES attribute is on an element that is no zone',
    severity: 'warning',
    section: '4',
    file: 'page',
    *check({ page }) {
      for (const stray of page.outline.strays) {
        yield {
          message: `\`${stray.attribute}\` has no effect on ${code(`<${stray.tag}>`)}, which is not a structural container.`,
          fix: 'Wrap the content in a `<div>` or `<section>`, and move the attribute there.',
          at: locate(page, stray, stray.attribute),
          widens: stray.attribute === 'data-ames-policy',
        };
      }
    },
  },
  {
    id: 'nothing-inherits',
    title: 'Nested containers do not inherit an override',
    severity: 'warning',
    section: '4',
    file: 'page',
    widens: true,
    *check(served) {
      const { containers } = served.page.outline;
      for (const [ancestor, descendants] of unprotectedDescendants(containers, served.zones)) {
        const tuple = policyAt(served, ancestor);
        const widened = listOf(widenedUses(tuple, served.answer.policy));
        const verb = descendants.length === 1 ? 'does' : 'do';
        const line = served.page.nodes[containers[ancestor]?.node ?? -1]?.sourceCodeLocation;
        const where = line ? ` (line ${line.startLine}, column ${line.startCol})` : '';
        const message = `${countOf(descendants.length, 'container')} inside ${zoneLabel(served, ancestor)}${where} ${verb} not inherit its policy, so the text there permits ${widened}.`;
        for (const zone of descendants) {
          const container = containers[zone];
          yield {
            message,
            fix: 'Repeat the override on every nested container that holds text.',
            replacement: overrideAttribute(tuple),
            at: container && locate(served.page, container),
            zone,
          };
        }
      }
    },
  },
  {
    id: 'trailing-text',
    title: 'Text falls under another zone’s marker',
    severity: 'warning',
    section: '4',
    file: 'page',
    *check(served) {
      const reported = new Set<string>();
      for (const block of served.flow?.blocks ?? []) {
        const [own, flat] = [policyAt(served, block.zone), policyAt(served, block.segment)];
        const pair = `${block.zone} ${block.segment}`;
        if (own === flat || !isTuple(own) || reported.has(pair)) continue;
        reported.add(pair);
        yield {
          message: `${quote(blockText(block))} belongs to ${zoneLabel(served, block.zone)} (${code(own)}), but in a \`.ax.md\` it falls under ${zoneLabel(served, block.segment)} (${code(flat)}).`,
          fix: block.enclosed
            ? 'A heading, code block or table with a header cannot hold a marker. Wrap the whole of it in a container with the policy that its text needs.'
            : 'No marker is written when a container closes. Wrap this text in a container of its own.',
          replacement: block.enclosed ? undefined : `<div ${overrideAttribute(own)}>…</div>`,
          at: spanOfText(served.page, block.node),
          zone: block.zone < 0 ? block.segment : block.zone,
          widens: widenedUses(own, flat).length > 0,
        };
      }
    },
  },
];
