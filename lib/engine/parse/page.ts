import { walk } from '../ames/containers';
import { type Outline, outlineReader } from '../ames/outline';
import type { SourceText, Span } from '../text/lines';
import { sourceOf } from '../text/lines';
import {
  attribute,
  childElements,
  type HtmlElement,
  type HtmlNode,
  htmlTree,
  isElement,
  type ParsedHtml,
  parseHtml,
} from './html';
import type { Syntax } from './syntax';
import { parseXhtml } from './xhtml';

export interface ParsedPage extends ParsedHtml, SourceText {
  syntax: Syntax;
  outline: Outline;
  nodes: HtmlNode[];
  /** Every element that a walk enters, in tree order, so that a search needs no walk of its own. */
  elements: HtmlElement[];
}

/** A stretch of a file, with the node there if the file is HTML. */
export interface SourceSpan extends Span {
  node?: HtmlNode;
}

/** Throws `XhtmlError` for XHTML that is not well formed. */
export function parsePage(text: string, withPositions = true, syntax: Syntax = 'html'): ParsedPage {
  const parsed =
    syntax === 'xhtml'
      ? { document: parseXhtml(text, withPositions), stopsInside: null }
      : parseHtml(text, withPositions);
  const { visitor, outline, nodes } = outlineReader(htmlTree);
  const elements: HtmlElement[] = [];
  walk(parsed.document, htmlTree, {
    ...visitor,
    enter(node, tag, zone, opens): void {
      elements.push(node as HtmlElement);
      visitor.enter(node, tag, zone, opens);
    },
  });
  return { ...parsed, ...sourceOf(text), syntax, outline, nodes, elements };
}

/** An element's start tag, or one attribute of it. */
export function spanOfElement(node: HtmlNode | undefined, attributeName?: string): SourceSpan | undefined {
  if (!node || !isElement(node) || !node.sourceCodeLocation) return undefined;
  const tag = node.sourceCodeLocation;
  const { startOffset, endOffset } = (attributeName && tag.attrs?.[attributeName]) || tag;
  return { start: startOffset, end: endOffset, node };
}

export function spanOfText(page: ParsedPage, node: HtmlNode): SourceSpan | undefined {
  if (!node.sourceCodeLocation) return undefined;
  const from = node.sourceCodeLocation.startOffset;
  const words = /\S[^<\r\n]*/.exec(page.text.slice(from, from + 1000));
  const start = from + (words?.index ?? 0);
  return { start, end: start + (words?.[0].trimEnd().length ?? 0), node };
}

export function locate(page: ParsedPage, item: { node: number }, attributeName?: string): SourceSpan | undefined {
  return spanOfElement(page.nodes[item.node], attributeName);
}

export function topElement(page: ParsedPage, tag: 'head' | 'body'): HtmlElement | undefined {
  return childElements(page.document, 'html').flatMap((root) => childElements(root, tag))[0];
}

const MAX_SELECTOR_STEPS = 12;

/** A CSS selector that a publisher can paste into the browser's inspector. */
export function selectorOf(node: HtmlNode): string {
  const steps: string[] = [];
  let current: HtmlNode | null = isElement(node) || !('parentNode' in node) ? node : node.parentNode;
  while (current && isElement(current) && steps.length < MAX_SELECTOR_STEPS) {
    const { tagName, parentNode }: HtmlElement = current;
    const tag = /^[a-z][a-z\d-]*$/.test(tagName) ? tagName : '*';
    const id = attribute(current, 'id');
    if (id && /^[a-z][\w-]{0,60}$/i.test(id)) return [`${tag}#${id}`, ...steps].join(' > ');
    const siblings = parentNode ? childElements(parentNode, tagName) : [];
    steps.unshift(siblings.length > 1 ? `${tag}:nth-of-type(${siblings.indexOf(current) + 1})` : tag);
    if (tagName === 'body' || tagName === 'head') break;
    current = parentNode;
  }
  return steps.join(' > ');
}
