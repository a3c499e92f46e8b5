// What each selector of the config matches on this page, for the user to see.
import { descendants } from '../content/nearby';
import { type HtmlElement, type HtmlNode, htmlTree } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { isSelector, selectEach } from '../parse/select';
import { clip, collapseSpace } from '../text/strings';

export interface MatchedElement {
  tag: string;
  line: number | undefined;
  sample: string;
  /** Its index, if it is a container. */
  zone: number | undefined;
}

export interface Matches {
  count: number;
  first: MatchedElement[];
}

const MAX_SHOWN = 5;

/** A text that is no selector is left out. */
export function findAll(page: ParsedPage, selectors: string[]): Map<string, HtmlElement[]> {
  return selectEach(page.elements, selectors.filter(isSelector));
}

export function describeMatches(page: ParsedPage, found: Map<string, HtmlElement[]>): Map<string, Matches> {
  const zoneOf = new Map<HtmlNode | undefined, number>(
    page.outline.containers.map(({ node }, zone) => [page.nodes[node], zone]),
  );
  const describe = (node: HtmlElement): MatchedElement => ({
    tag: node.tagName,
    line: node.sourceCodeLocation?.startLine,
    sample: clip(collapseSpace(descendants(node).map(htmlTree.text).join(' ')), 80),
    zone: zoneOf.get(node),
  });
  return new Map(
    [...found].map(([selector, nodes]) => [
      selector,
      { count: nodes.length, first: nodes.slice(0, MAX_SHOWN).map(describe) },
    ]),
  );
}
