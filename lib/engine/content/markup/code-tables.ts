// Code in a table, with its line numbers in the first column: one row for all the lines, or a row for each.

import { headerRow, rowsOf } from '../../parse/elements';
import { childElements, type HtmlElement } from '../../parse/html';
import { itemAt } from '../../text/lists';
import { codeText } from '../code-text';
import type { Content, Recogniser } from '../content';
import { classOf, elementsIn, textOf } from '../nearby';
import { readCodeBlock } from './code-blocks';
import { isLineNumber } from './code-lines';

const EMPTY_GUTTER = /blob-num|hljs-ln-n|line-?num/;

const preIn = (cell: HtmlElement): HtmlElement | undefined =>
  elementsIn(cell, 6).find(({ tagName }) => tagName === 'pre');

/** With no class to say so, a column is a gutter when it counts the lines beside it. */
function countsLines(gutter: HtmlElement, code: HtmlElement, content: Content): boolean {
  if (!/^[\d\s]+$/.test(textOf(gutter, 20))) return false;
  const linesOf = (pre: HtmlElement): string[] => codeText(pre, content, { omits: () => false }).split('\n');
  const numbers = linesOf(gutter).map(Number);
  const isCounting = numbers.every((number, index) => number === itemAt(numbers, 0) + index);
  return isCounting && numbers.length === linesOf(code).length;
}

function isGutter(cell: HtmlElement): boolean {
  return isLineNumber(cell) || (EMPTY_GUTTER.test(classOf(cell)) && !textOf(cell).trim());
}

export const readCodeTable: Recogniser = (table, context) => {
  const { content } = context;
  const rows = rowsOf(table);
  const [gutter, code, extra] = rows[0] ? childElements(rows[0], 'td', 'th') : [];
  if (!gutter || !code || extra || headerRow(table)) return;
  const [numbers, block] = [preIn(gutter), preIn(code)];
  if (rows.length === 1 && block) {
    const isNumbered = isGutter(gutter) || (numbers && (isLineNumber(numbers) || countsLines(numbers, block, content)));
    if (isNumbered) content.treat(gutter, { presence: 'furniture' });
    return;
  }
  const cells = rows.map((row) => childElements(row, 'td', 'th'));
  if (!cells.every(([first, second, third]) => first && second && !third && isGutter(first))) return;
  for (const [first] of cells) if (first) content.treat(first, { presence: 'furniture' });
  // The white space between a table's tags is not part of any line.
  for (const part of [table, ...childElements(table), ...rows]) content.treat(part, { children: childElements(part) });
  readCodeBlock(table, context);
};
