// The served page's texts and images, listed as the tab lists its own.
import { walk } from '../ames/containers';
import { parentOf } from '../content/nearby';
import { type HtmlElement, type HtmlNode, htmlTree, isElement } from '../parse/html';
import { imageKey, textKey } from './tab-texts';

export interface ServedText {
  /** The image, or the text's own element. */
  element: HtmlElement;
  key: string;
  /** False inside an element that `isClosed`. */
  isWritten: boolean;
}

export function servedTexts(document: HtmlNode, isClosed: (node: HtmlNode) => boolean): ServedText[] {
  const texts: ServedText[] = [];
  let closed: HtmlNode | null = null;
  function add(element: HtmlNode | null, key: string): void {
    if (key && element && isElement(element)) texts.push({ element, key, isWritten: !closed });
  }
  walk(document, htmlTree, {
    enter(node): void {
      if (isClosed(node)) closed ??= node;
      add(node, imageKey(node, htmlTree));
    },
    leave(node): void {
      if (node === closed) closed = null;
    },
    text: (node, text) => add(parentOf(node), textKey(text)),
  });
  return texts;
}
