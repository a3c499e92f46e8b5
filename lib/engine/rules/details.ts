// The translation has the page's words, but not its code, addresses or shape.

import type { SourceBlock } from '../content/flow';
import { blockText } from '../content/text-flow';
import { spanOfElement, spanOfText } from '../parse/page';
import type { ComparedBody } from '../resolve/deployment';
import type { Span } from '../text/lines';
import { from, say } from '../words/message';
import { changedPassage } from './changed-passage';
import type { FindingInit, Rule } from './rule';
import { REGENERATE } from './wording';

const SHAPE_FIXES = {
  heading: say`Start its line with {#} signs.`,
  list: say`Start each item with {-} or its number.`,
};

export const detailRules: Rule<ComparedBody>[] = [
  {
    id: 'code-changed',
    title: 'The translation’s code is not the page’s',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    regenerates: 'instead',
    *check(translation) {
      const { page, codeBlocks, inlineCode } = translation;
      const fix = say`Copy code exactly, indentation included, or make the .ax.md again.`;
      for (const { block, code, instead } of [...codeBlocks.filter((listing) => listing.instead), ...inlineCode]) {
        if (instead)
          yield { ...changedPassage(translation, { block, pageText: code, copy: instead, isCode: true }), fix };
        else {
          const message = say`The code ${from.page.quote(code)} has different punctuation or spacing in the .ax.md.`;
          yield { message, fix, at: spanOfText(page, block.node), zone: block.zone };
        }
      }
    },
  },
  {
    id: 'address-changed',
    title: 'A link or image has another address',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    regenerates: 'instead',
    *check({ addresses }) {
      for (const { target, address, instead } of addresses) {
        if (!instead) continue;
        yield {
          message: say`This ${target.kind} points to ${from.exchange.url(instead.url)}, but on the page it points to ${from.page.url(address)}.`,
          fix: REGENERATE,
          at: instead,
          counterpart: { file: 'page', at: spanOfElement(target.node) },
          zone: target.zone,
        };
      }
    },
  },
  {
    id: 'address-missing',
    title: 'The translation lacks a link or image of the main content',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    regenerates: 'instead',
    *check({ addresses }) {
      for (const { target, address, instead } of addresses) {
        if (instead) continue;
        yield {
          message: say`The ${target.kind} ${from.page.url(address)} is not in this part of the .ax.md.`,
          fix: say`Add it where the page has it, or make the .ax.md again.`,
          at: spanOfElement(target.node),
          zone: target.zone,
        };
      }
    },
  },
  {
    id: 'text-reordered',
    title: 'The translation has the page’s text in another order',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    regenerates: 'instead',
    *check({ page, reordered }) {
      for (const block of reordered) {
        yield {
          message: say`The text at ${from.page.quote(blockText(block, false))} comes in another order, or another column, in the .ax.md.`,
          fix: REGENERATE,
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
    },
  },
  {
    id: 'figure-changed',
    title: 'A formula or a task’s box is not the page’s',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    regenerates: 'instead',
    *check({ figures }) {
      for (const { kind, place, instead } of figures) {
        yield {
          message:
            kind === 'formula'
              ? say`This formula has other numbers or signs than the page’s.`
              : say`The page shows whether this task is done, and the .ax.md ${instead ? 'says the opposite' : 'does not'}.`,
          fix: REGENERATE,
          ...(instead ? { file: 'exchange', at: instead } : { at: spanOfElement(place.node) }),
          zone: place.zone,
        };
      }
    },
  },
  {
    id: 'marks-changed',
    title: 'A strike-through or a list’s numbers are not the page’s',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    regenerates: 'instead',
    *check({ page, marks }) {
      const places = (block: SourceBlock, at: Span): Omit<FindingInit, 'message'> => ({
        fix: REGENERATE,
        at,
        counterpart: { file: 'page', at: spanOfText(page, block.node) },
        zone: block.zone,
      });
      for (const { block, copy, inCopy } of marks.struck) {
        const onPage = block.struck ? from.page.quote(block.struck) : 'nothing';
        const written = inCopy ? from.exchange.quote(inCopy) : 'nothing';
        const message = say`In ${from.page.quote(blockText(block, false))} the page strikes out ${onPage}, and the .ax.md ${written}.`;
        yield { message, ...places(block, copy) };
      }
      for (const { block, copy } of marks.renumbered) {
        const message = say`${from.page.quote(blockText(block, false))} is number ${block.number ?? ''} on the page, but ${copy.number ?? ''} in the .ax.md.`;
        yield { message, ...places(block, copy) };
      }
    },
  },
  {
    id: 'structure-flattened',
    title: 'A heading, list or code block is written as plain text',
    severity: 'warning',
    section: '4',
    file: 'page',
    regenerates: 'instead',
    *check({ page, flattened, codeBlocks }) {
      for (const { block, role } of flattened) {
        yield {
          message: say`${from.page.quote(blockText(block, false))} is in a ${role} on the page, but not in the .ax.md.`,
          fix: SHAPE_FIXES[role],
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
      for (const { block, code: text, instead } of codeBlocks) {
        if (instead) continue;
        yield {
          message: say`${from.page.quote(text)} is one code block on the page, but not in the .ax.md.`,
          fix: say`Put it between two lines of three backticks.`,
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
    },
  },
];
