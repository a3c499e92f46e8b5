import { isTuple, widenedUses } from '../ames/policy';
import { blockText } from '../content/text-flow';
import { spanOfText } from '../parse/page';
import { policyAt, type ServedPage } from '../resolve/deployment';
import { unprotectedDescendants } from '../resolve/inheritance';
import { itemAt } from '../text/lists';
import { code, counted, from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { Rule } from './rule';
import { namePolicy, nameZone } from './wording';
import { blockAround, overrideAttribute, overrideEdit } from './wrapping';

export const nestingRules: Rule<ServedPage>[] = [
  {
    id: 'nothing-inherits',
    title: 'A zone’s own policy does not cover the containers inside it',
    severity: 'warning',
    section: '4',
    file: 'page',
    regenerates: 'afterwards',
    widens: true,
    *check(served) {
      const { containers } = served.page.outline;
      for (const [ancestor, descendants] of unprotectedDescendants(containers, served.zones)) {
        const tuple = policyAt(served, ancestor);
        const widened = listOfUses(widenedUses(tuple, served.answer.policy));
        const opening = served.page.nodes[itemAt(containers, ancestor).node]?.sourceCodeLocation;
        const where = opening ? say` (line ${opening.startLine}, column ${opening.startCol})` : '';
        const message = say`The policy of ${nameZone(served, ancestor)}${where} does not reach ${counted(descendants.length, 'container')} inside it, so agents may use the text there for ${widened}.`;
        for (const zone of descendants) {
          yield {
            message,
            fix: say`Repeat the zone’s {data-ames-policy} on every container inside it that holds text.`,
            ...overrideEdit(served.page, itemAt(containers, zone), tuple),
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
    regenerates: 'afterwards',
    *check(served) {
      const reported = new Set<string>();
      for (const block of served.flow?.blocks ?? []) {
        const [own, flat] = [policyAt(served, block.zone), policyAt(served, block.segment)];
        const pair = `${block.zone} ${block.segment}`;
        if (own === flat || !isTuple(own) || reported.has(pair)) continue;
        reported.add(pair);
        const whole = block.enclosed ? null : blockAround(served.page, block.node);
        yield {
          message: say`${from.page.quote(blockText(block))} belongs to ${nameZone(served, block.zone)}, with ${namePolicy(own)}. In a .ax.md it falls under ${nameZone(served, block.segment)}, with ${namePolicy(flat)}.`,
          fix: block.enclosed
            ? say`A heading, code block or table with a header cannot hold a marker. Wrap the whole of it in a container with the policy that its text needs.`
            : say`A marker shows where a zone starts, but not where it ends. Wrap this text in ${code(`<div ${overrideAttribute(own)}>`)}.`,
          replacement: whole ? `<div ${overrideAttribute(own)}>${whole.text}</div>` : undefined,
          replacementFrom: ['page'],
          at: whole ?? spanOfText(served.page, block.node),
          zone: block.zone < 0 ? block.segment : block.zone,
          widens: widenedUses(own, flat).length > 0,
        };
      }
    },
  },
];
