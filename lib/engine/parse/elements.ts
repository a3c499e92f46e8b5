// How HTML elements bear on a translation. The validator and the translator must agree on these.
import { CONTAINER_TAGS } from '../ames/containers';
import { attribute, childElements, type HtmlElement, type HtmlNode, htmlTree } from './html';

export const HEADING_TAGS: ReadonlySet<string> = new Set(['h1', 'h2', 'h3', 'h4', 'h5', 'h6']);

export const BLOCK_TAGS: ReadonlySet<string> = new Set([
  ...CONTAINER_TAGS,
  ...HEADING_TAGS,
  ...'p ul ol menu li blockquote pre table caption tr td th dl dt dd figcaption address fieldset legend hgroup hr center'.split(
    ' ',
  ),
]);

export const STRUCK_TAGS: ReadonlySet<string> = new Set(['del', 's', 'strike']);
export const LIST_TAGS: ReadonlySet<string> = new Set(['ul', 'ol', 'menu', 'dl']);
export const CODE_TAGS: ReadonlySet<string> = new Set(['code', 'kbd', 'samp', 'tt']);

/** Markdown indents what is inside these. */
export const NESTING_TAGS: ReadonlySet<string> = new Set(['blockquote', 'li', 'dd']);

/** Deeper lists and quotes are written flat, which keeps the output linear in size and readable. */
export const MAX_NESTING = 10;

/** What a block of text is part of, which its translation must show. */
export type Role = 'heading' | 'list';

export const MAX_SPAN = 50;

export function columnSpan(cell: HtmlNode): number {
  return Math.min(Math.max(Number.parseInt(attribute(cell, 'colspan') ?? '', 10) || 1, 1), MAX_SPAN);
}

export function rowsOf(table: HtmlNode): HtmlElement[] {
  return [table, ...childElements(table, 'thead', 'tbody', 'tfoot')].flatMap((group) => childElements(group, 'tr'));
}

/** A table's first row, if it is in `<thead>` or holds only `<th>` cells and blank corners. */
export function headerRow(table: HtmlNode): HtmlElement | null {
  for (const group of childElements(table, 'thead', 'tbody', 'tfoot')) {
    const row = group.childNodes.find((child): child is HtmlElement => child.nodeName === 'tr');
    if (!row) continue;
    const cells = childElements(row, 'th', 'td');
    const isBlank = (cell: HtmlElement): boolean =>
      cell.childNodes.every((child) => htmlTree.text(child)?.trim() === '');
    const labelled =
      cells.some((cell) => cell.tagName === 'th') && cells.every((cell) => cell.tagName === 'th' || isBlank(cell));
    return cells.length > 0 && (group.tagName === 'thead' || labelled) ? row : null;
  }
  return null;
}

/** A heading, code block or pipe table. Markers for the containers inside one come after it. */
export function holdsNoMarker(node: HtmlNode, tag: string): boolean {
  return HEADING_TAGS.has(tag) || tag === 'pre' || (tag === 'table' && headerRow(node) !== null);
}
