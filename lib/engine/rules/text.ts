import { type Use, widenedUses } from '../ames/policy';
import { UNPAIRED } from '../compare/align';
import { blockText } from '../content/text-flow';
import { spanOfText } from '../parse/page';
import { type ComparedBody, type Exchange, markerPolicy, policyAt, withinContent } from '../resolve/deployment';
import type { Span } from '../text/lines';
import { itemAt } from '../text/lists';
import { from, type Message, say } from '../words/message';
import { listOfUses } from '../words/uses';
import { changedPassage } from './changed-passage';
import { detailRules } from './details';
import type { Rule } from './rule';
import { tableRules } from './tables';
import { nameZone, REGENERATE } from './wording';

/** The leaks that no fault of a marker or of the manifest accounts for. */
function movedLeaks(translation: ComparedBody): { zone: number; at: Span; subject: Message; widened: Use[] }[] {
  const { body, parity, answer, leaks } = translation;
  return leaks.flatMap(({ zone, marker: index, moved }) => {
    if (!moved || parity.markerOf[zone] === UNPAIRED) return [];
    const marker = body.markers[index];
    const under = marker?.tuple ? markerPolicy(translation, marker) : answer.policy;
    const widened = widenedUses(policyAt(translation, zone), under);
    const subject =
      moved.kind === 'image' ? say`The image ${from.exchange.url(moved.content)}` : [from.page.quote(moved.content)];
    return widened.length ? { zone, at: moved.at, subject, widened } : [];
  });
}

/** Every rule that says the translation's content is not the page's. */
export const textRules: Rule<ComparedBody>[] = [
  ...tableRules,
  {
    id: 'text-under-wider-marker',
    title: 'Text or an image is under a marker that permits more than its zone',
    severity: 'error',
    section: '4',
    file: 'exchange',
    regenerates: 'instead',
    widens: true,
    *check(translation) {
      for (const { zone, at, subject, widened } of movedLeaks(translation)) {
        yield {
          message: say`${subject} belongs to ${nameZone(translation, zone)}, but here it is under a marker that also permits ${listOfUses(widened)}.`,
          fix: say`Put it only under its own zone’s marker.`,
          at,
          zone,
        };
      }
    },
  },
  {
    id: 'text-changed',
    title: 'The translation’s words are not the page’s',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    regenerates: 'instead',
    *check(translation) {
      for (const { blocks, ...passage } of translation.rewordings)
        yield changedPassage(translation, { block: itemAt(blocks, 0), ...passage });
    },
  },
  {
    id: 'text-added',
    title: 'The translation has text that the page lacks',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    regenerates: 'instead',
    *check(translation) {
      const { text, parity } = translation;
      const reported = new Set(movedLeaks(translation).map(({ at }) => at));
      for (const { copy } of translation.rewordings) reported.add(copy);
      for (const block of text.added) {
        if (block.isTableHeader || reported.has(block)) continue;
        yield {
          message: say`${from.exchange.quote(block.text)} is not in this part of the page that agents get, in these words.`,
          fix: say`A translation may not add to the page or reword it. Remove the text, or make the .ax.md again.`,
          at: block,
          zone: parity.zoneOf[block.marker],
        };
      }
    },
  },
  {
    id: 'text-missing',
    title: 'The translation lacks text of the main content',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    regenerates: 'instead',
    *check(translation) {
      const inContent = withinContent(translation);
      const reworded = new Set(translation.rewordings.flatMap(({ blocks }) => blocks));
      for (const block of translation.text.missing) {
        if (!inContent[block.zone] || reworded.has(block)) continue;
        yield {
          message: say`${from.page.quote(blockText(block, false))} is not in the .ax.md in these words.`,
          fix: REGENERATE,
          at: spanOfText(translation.page, block.node),
          zone: block.zone,
        };
      }
    },
  },
  ...detailRules,
];

export const fieldLeakRules: Rule<Exchange>[] = [
  {
    id: 'text-in-manifest',
    title: 'The manifest repeats text that its zone reserves',
    severity: 'error',
    section: '4',
    file: 'exchange',
    widens: true,
    *check(exchange) {
      for (const { block, at } of exchange.fieldLeaks ?? []) {
        const widened = widenedUses(policyAt(exchange, block.zone), exchange.answer.policy);
        yield {
          message: say`${from.page.quote(blockText(block))} belongs to ${nameZone(exchange, block.zone)}, but in this field it may also be used for ${listOfUses(widened)}.`,
          fix: say`Take that text out of the manifest.`,
          at,
          zone: block.zone,
        };
      }
    },
  },
];
