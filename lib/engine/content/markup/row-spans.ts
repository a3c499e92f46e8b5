// Markdown has no cell that spans rows, so the cell is repeated in each row that it speaks for.

import { CONTAINER_TAGS } from '../../ames/containers';
import { columnSpan, MAX_SPAN } from '../../parse/elements';
import type { HtmlNode } from '../../parse/html';
import { attribute, childElements, type HtmlElement } from '../../parse/html';
import { itemAt } from '../../text/lists';
import { type Content, element, implied, type Recogniser } from '../content';
import { ancestors, descendants, textOf } from '../nearby';
import { isHidden } from './hidden';

const MAX_NODES = 30;
const MAX_LETTERS = 200;

/** Blank for a long cell, for one that is left out with its row, and for one with a container, which has only one marker. */
function repeatOf(cell: HtmlElement, content: Content): HtmlElement {
  const inside = descendants(cell, MAX_NODES);
  const isSimple =
    inside.length < MAX_NODES &&
    textOf(cell).length <= MAX_LETTERS &&
    !inside.some(({ nodeName }) => CONTAINER_TAGS.has(nodeName) || nodeName === 'table') &&
    [cell, ...ancestors(cell, 1)].every((part) => !isHidden(part) && !content.isLeftOut(part));
  const repeat = element('td', ...(isSimple ? [implied(...cell.childNodes)] : []));
  repeat.attrs = cell.attrs.filter(({ name }) => name === 'colspan');
  return repeat;
}

/** A row may hold more than cells, such as a form, and each container must keep its place. */
function amongChildren(row: HtmlElement, cells: HtmlElement[]): HtmlNode[] {
  const children: HtmlNode[] = [];
  let next = 0;
  for (const child of row.childNodes) {
    const isCell = child.nodeName === 'td' || child.nodeName === 'th';
    if (!isCell) children.push(child);
    while (isCell && children.at(-1) !== child) children.push(itemAt(cells, next++));
  }
  return [...children, ...cells.slice(next)];
}

function fillGroup(rows: HtmlElement[], content: Content): void {
  /** For each column where a cell from above starts: that cell, and the last row that it reaches. */
  const above: ({ cell: HtmlElement; until: number } | undefined)[] = [];
  for (const [at, row] of rows.entries()) {
    const own = childElements(row, 'td', 'th');
    const cells: HtmlElement[] = [];
    let next = 0;
    for (let column = 0; next < own.length || column < above.length; ) {
      const spanning = above[column];
      const isRepeat = spanning !== undefined && spanning.until >= at;
      const cell = isRepeat ? repeatOf(spanning.cell, content) : (own[next++] ?? element('td'));
      const span = isRepeat ? 1 : Number.parseInt(attribute(cell, 'rowspan') ?? '1', 10);
      if ((span > 1 || span === 0) && column < MAX_SPAN)
        above[column] = { cell, until: span ? at + span - 1 : rows.length };
      cells.push(cell);
      column += columnSpan(cell);
    }
    if (cells.length > own.length) content.treat(row, { children: amongChildren(row, cells) });
  }
}

export const readRowSpans: Recogniser = (table, { content }) => {
  for (const group of [table, ...childElements(table, 'thead', 'tbody', 'tfoot')]) {
    const rows = childElements(group, 'tr');
    if (rows.some((row) => row.childNodes.some((cell) => attribute(cell, 'rowspan') !== null)))
      fillGroup(rows, content);
  }
};
