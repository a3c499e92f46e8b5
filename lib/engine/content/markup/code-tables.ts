// Code in a table, with its line numbers in the first column: one row for all the lines, or a row for each.
// A title may come first.

import { headerRow, rowsOf } from '../../parse/elements';
import { childElements, type HtmlElement } from '../../parse/html';
import { itemAt } from '../../text/lists';
import { codeText } from '../code-text';
import type { Content, Recogniser } from '../content';
import { classOf, elementsIn, parentOf, textOf } from '../nearby';
import { readCodeBlock } from './code-blocks';
import { isLineNumber, isNamedGutter } from './code-lines';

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

const cellsOf = (row: HtmlElement): HtmlElement[] => childElements(row, 'td', 'th');

/** Padding alone does not make a column of figures into line numbers. */
function isNumberedLine(row: HtmlElement): boolean {
  const [gutter, line, extra] = cellsOf(row);
  if (!gutter || !line || extra || !isGutter(gutter)) return false;
  return (
    isNamedGutter(gutter) ||
    [row, line].some((part) => /code|line/i.test(classOf(part))) ||
    elementsIn(line, 6).some(({ tagName }) => tagName === 'pre' || tagName === 'code')
  );
}

/** The cell that numbers the lines of the code block beside it. */
function gutterOf(row: HtmlElement, content: Content): HtmlElement | null {
  const [gutter, code, extra] = cellsOf(row);
  const block = code && preIn(code);
  if (!gutter || !block || extra) return null;
  const numbers = preIn(gutter);
  const isNumbered = isGutter(gutter) || (numbers && (isLineNumber(numbers) || countsLines(numbers, block, content)));
  return isNumbered ? gutter : null;
}

export const readCodeTable: Recogniser = (table, context) => {
  const { content } = context;
  const all = rowsOf(table);
  const header = headerRow(table);
  const first = header ?? all[0];
  const title = first && cellsOf(first).length === 1 ? first : null;
  const rows = all.filter((row) => row !== title);
  if (!rows[0] || (header && !title)) return;

  const gutter = rows.length === 1 && gutterOf(rows[0], content);
  if (gutter) {
    content.treat(gutter, { presence: 'furniture', tag: 'p' });
    content.treat(table, { tag: 'p' });
    return;
  }
  // A title stays out of the code, so the lines need an element to themselves.
  const hasTitle = title || childElements(table, 'caption').length > 0;
  const block = hasTitle ? parentOf(rows[0]) : table;
  if (!block || !rows.every(isNumberedLine) || (hasTitle && childElements(block).length !== rows.length)) return;
  if (title && parentOf(title) === block) return;
  for (const row of rows) content.treat(itemAt(cellsOf(row), 0), { presence: 'furniture' });
  // The white space between a table's tags is not part of any line.
  for (const part of [table, ...childElements(table, 'thead', 'tbody', 'tfoot'), ...rows])
    content.treat(part, { children: childElements(part) });
  if (hasTitle) content.treat(table, { tag: 'p' });
  readCodeBlock(block, context);
};
