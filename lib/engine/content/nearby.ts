// Looks around an element. Every look is bounded, so that nested markup costs no more than flat.
import { CONTAINER_TAGS } from '../ames/containers';
import { attribute, childElements, type HtmlElement, type HtmlNode, htmlTree, isElement } from '../parse/html';

const SILENT_TAGS: ReadonlySet<string> = new Set(['script', 'style', 'noscript', 'template']);
const MAX_STEPS_UP = 50;

export const classOf = (node: HtmlNode): string => attribute(node, 'class') ?? '';

export function parentOf(node: HtmlNode): HtmlElement | null {
  const parent = 'parentNode' in node ? node.parentNode : null;
  return parent && isElement(parent) ? parent : null;
}

/** The nearest first. */
export function ancestors(node: HtmlNode, most = MAX_STEPS_UP): HtmlElement[] {
  const found: HtmlElement[] = [];
  for (let above = parentOf(node); above && found.length < most; above = parentOf(above)) found.push(above);
  return found;
}

/** The first nodes inside an element, in order. */
export function descendants(root: HtmlNode, most = 200): HtmlNode[] {
  const found: HtmlNode[] = [];
  const waiting = htmlTree.children(root).slice(0, most).reverse();
  for (let node = waiting.pop(); node && found.length < most; node = waiting.pop()) {
    found.push(node);
    if (SILENT_TAGS.has(node.nodeName)) continue;
    const children = htmlTree.children(node);
    for (let at = Math.min(children.length, most - found.length) - 1; at >= 0; at--)
      waiting.push(children[at] as HtmlNode);
  }
  return found;
}

export function elementsIn(root: HtmlNode, most?: number): HtmlElement[] {
  return descendants(root, most).filter(isElement);
}

/** The start of an element's text. */
export function textOf(root: HtmlNode, most?: number): string {
  let text = '';
  for (const node of descendants(root, most)) text += htmlTree.text(node) ?? '';
  return text;
}

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Its first child that is not white space or a comment. */
export function firstContent(node: HtmlNode): HtmlNode | undefined {
  return htmlTree.children(node).find((child) => isElement(child) || htmlTree.text(child)?.trim());
}

const MAX_SIBLINGS = 30;

/** The elements beside this one, itself included. None where there are too many for one small widget. */
export function siblings(node: HtmlNode): HtmlElement[] {
  const parent = parentOf(node);
  return parent && parent.childNodes.length <= MAX_SIBLINGS ? childElements(parent) : [];
}

/** The container that is or holds a node. */
export function containerAt(node: HtmlNode): HtmlNode | undefined {
  return [node, ...ancestors(node)].find(({ nodeName }) => CONTAINER_TAGS.has(nodeName));
}
