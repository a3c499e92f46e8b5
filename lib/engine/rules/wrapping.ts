// Fixes that put a container around an element.

import { CONTAINER_TAGS } from '../ames/containers';
import type { Container } from '../ames/outline';
import type { Policy } from '../ames/policy';
import { ancestors, elementsIn } from '../content/nearby';
import { type HtmlElement, type HtmlNode, isElement } from '../parse/html';
import { locate, type ParsedPage, type SourceSpan, spanOfElement } from '../parse/page';
import type { FindingInit } from './rule';

const WRAPPABLE = /^(?:p|blockquote|[uod]l|pre|table|h[1-6])$/;
const MAX_LENGTH = 2000;

export const overrideAttribute = (tuple: string): string => `data-ames-policy="${tuple}"`;

/** The block around a node that a container holds directly, from its start tag to its end tag, if that is short and plain. */
export function blockAround(
  page: ParsedPage,
  node: HtmlNode,
): (SourceSpan & { node: HtmlElement; text: string }) | null {
  const line = [...(isElement(node) ? [node] : []), ...ancestors(node)];
  const block = line[line.findIndex(({ tagName }) => CONTAINER_TAGS.has(tagName) || tagName === 'body') - 1];
  const start = spanOfElement(block)?.start;
  if (!block || start === undefined || !WRAPPABLE.test(block.tagName)) return null;
  if (elementsIn(block, MAX_LENGTH).some(({ tagName }) => CONTAINER_TAGS.has(tagName))) return null;
  const source = page.text.slice(start, start + MAX_LENGTH);
  const next = new RegExp(
    `(?<=.)<(?:/${block.tagName}\\s*>|${block.tagName}[\\s>]|/?(?:${[...CONTAINER_TAGS].join('|')})[\\s>])`,
    'is',
  ).exec(source);
  if (!next?.[0].toLowerCase().startsWith(`</${block.tagName}`)) return null;
  const text = source.slice(0, next.index + next[0].length);
  return { start, end: start + text.length, node: block, text };
}

/** The edit that gives a container this policy. A new attribute goes just after the tag's name, which fits every tag. */
export function overrideEdit(
  page: ParsedPage,
  container: Container,
  policy: Policy,
): Pick<FindingInit, 'at' | 'replacement'> {
  if (container.override !== null)
    return { at: locate(page, container, 'data-ames-policy'), replacement: overrideAttribute(policy) };
  const tag = locate(page, container);
  const start = tag ? tag.start + page.text.slice(tag.start, tag.end).search(/[\s/>]/) : 0;
  return { at: tag && { ...tag, start, end: start }, replacement: ` ${overrideAttribute(policy)}` };
}
