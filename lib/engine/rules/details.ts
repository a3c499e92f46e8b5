// The translation has the page's words, but not its code, addresses or shape.

import { spanOfElement, spanOfText } from '../parse/page';
import { blockText } from '../parse/text-flow';
import type { ComparedBody } from '../resolve/deployment';
import { code, quote } from '../words/phrases';
import type { Rule } from './rule';

const REGENERATE = 'The page has probably changed since it was translated. Regenerate the file.';
const SHAPE_FIXES = { heading: 'Start its line with `#` signs.', list: 'Start each item with `-` or its number.' };

export const detailRules: Rule<ComparedBody>[] = [
  {
    id: 'code-changed',
    title: 'The translation’s code is not the page’s',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    *check({ page, codeBlocks, inlineCode }) {
      for (const { block, code: text, instead } of [
        ...codeBlocks.filter((listing) => listing.instead),
        ...inlineCode,
      ]) {
        yield {
          message: `The code ${quote(text)} has other punctuation or spacing in the \`.ax.md\`.`,
          fix: 'Copy code exactly, indentation included, or regenerate the file.',
          ...(instead ? { file: 'exchange', at: instead } : { at: spanOfText(page, block.node) }),
          zone: block.zone,
        };
      }
    },
  },
  {
    id: 'address-changed',
    title: 'A link or image has another address',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    *check({ addresses }) {
      for (const { target, address, instead } of addresses) {
        if (!instead) continue;
        yield {
          message: `This ${target.kind} has the address ${code(instead.url)}, but the page’s has ${code(address)}.`,
          fix: REGENERATE,
          at: instead,
          zone: target.zone,
        };
      }
    },
  },
  {
    id: 'address-missing',
    title: 'The translation lacks a link or image of the content zone',
    severity: 'warning',
    section: '3.3',
    file: 'page',
    *check({ addresses }) {
      for (const { target, address, instead } of addresses) {
        if (instead) continue;
        yield {
          message: `The ${target.kind} ${code(address)} is not in this part of the \`.ax.md\`.`,
          fix: 'Add it where the page has it, or regenerate the file.',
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
    *check({ page, reordered }) {
      for (const block of reordered) {
        yield {
          message: `The text at ${quote(blockText(block, false))} comes in another order, or another column, in the \`.ax.md\`.`,
          fix: REGENERATE,
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
    },
  },
  {
    id: 'structure-flattened',
    title: 'A heading, list or code block is written as plain text',
    severity: 'warning',
    section: '4',
    file: 'page',
    *check({ page, flattened, codeBlocks }) {
      for (const { block, role } of flattened) {
        yield {
          message: `${quote(blockText(block, false))} is in a ${role} on the page, but not in the \`.ax.md\`.`,
          fix: SHAPE_FIXES[role],
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
      for (const { block, code: text, instead } of codeBlocks) {
        if (instead) continue;
        yield {
          message: `${quote(text)} is one code block on the page, but not in the \`.ax.md\`.`,
          fix: 'Put it between two lines of three backticks.',
          at: spanOfText(page, block.node),
          zone: block.zone,
        };
      }
    },
  },
];
