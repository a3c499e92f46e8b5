import {
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes,
  defaultTreeAdapter,
  html,
  Parser,
  type Token,
  TokenizerMode,
} from 'parse5';
import type { Tree } from '../ames/containers';
import { RunTokenizer } from './html-tokenizer';
import { MAX_ELEMENTS, TooManyElementsError } from './limits';

export type HtmlNode = DefaultTreeAdapterTypes.Node;
export type HtmlElement = DefaultTreeAdapterTypes.Element;

export function isElement(node: HtmlNode): node is HtmlElement {
  return (node as HtmlElement).tagName !== undefined;
}

export function attribute(node: HtmlNode, name: string): string | null {
  if (!isElement(node)) return null;
  for (const candidate of node.attrs) if (candidate.name === name) return candidate.value;
  return null;
}

export const htmlTree: Tree<HtmlNode> = {
  children: (node) => (node as HtmlElement).childNodes ?? [],
  tag(node): string | null {
    if (!isElement(node)) return null;
    return node.namespaceURI === html.NS.MATHML ? `math:${node.tagName}` : node.tagName;
  },
  text: (node) => (node as DefaultTreeAdapterTypes.TextNode).value ?? null,
  attribute,
};

/** Only start tags are ever pointed at, and tracking the rest costs a third of the parse. */
const startsOnly = { ...defaultTreeAdapter, updateNodeSourceCodeLocation: (): void => undefined };

class StartsOnlyParser extends Parser<DefaultTreeAdapterMap> {
  override _attachElementToTree(
    ...[element, location, place]: Parameters<Parser<DefaultTreeAdapterMap>['_attachElementToTree']>
  ): void {
    super._attachElementToTree(element, null, place);
    element.sourceCodeLocation = location;
  }

  override _setEndLocation(): void {
    // An element's location stays that of its start tag.
  }
}

const TEXT_ONLY_TAGS = new Set('script style title textarea noscript iframe noframes noembed xmp'.split(' '));

/** Also notes where a text that was cut off stops. */
class PageParser extends StartsOnlyParser {
  override tokenizer = new RunTokenizer(this.options, this);
  /** `tag`, `comment`, or the name of an element. */
  openAtEnd: string | null = null;
  headEnd: number | undefined;
  private startTags = 0;
  private hasHeadTag = false;
  private isPastBody = false;
  private isFinished = false;

  override onStartTag(token: Token.TagToken): void {
    if (++this.startTags > MAX_ELEMENTS) throw new TooManyElementsError();
    if (token.tagName === 'head') this.hasHeadTag = true;
    // Content after a stray `</body>` is still part of the body.
    if (this.isPastBody && !TEXT_ONLY_TAGS.has(token.tagName)) this.isPastBody = false;
    super.onStartTag(token);
  }

  override onEndTag(token: Token.TagToken): void {
    if (token.tagName === 'body' || token.tagName === 'html') this.isPastBody = true;
    if (token.tagName === 'head' && this.openElements.current === this.headElement)
      this.headEnd ??= token.location?.startOffset;
    super.onEndTag(token);
  }

  override onEof(token: Token.EOFToken): void {
    // The parser comes here again for each part that it closes by itself.
    if (!this.isFinished && !this.isPastBody) this.openAtEnd = this.openPart();
    this.isFinished = true;
    super.onEof(token);
  }

  private openPart(): string | null {
    const { tokenizer, openElements, headElement } = this;
    if (tokenizer.endedInComment) return 'comment';
    if (tokenizer.state === TokenizerMode.DATA || tokenizer.state === TokenizerMode.PLAINTEXT)
      return this.hasHeadTag && headElement && openElements.contains(headElement) ? 'head' : null;
    const name = openElements.current?.nodeName ?? '';
    return TEXT_ONLY_TAGS.has(name) ? name : 'tag';
  }
}

export interface ParsedHtml {
  document: HtmlNode;
  /** Where the text stops, if it was cut off: `tag`, `comment`, or the name of an element. */
  stopsInside: string | null;
  /** Where `</head>` starts, if it is what closes the head. */
  headEnd?: number | undefined;
}

export function parseHtml(text: string, withPositions: boolean): ParsedHtml {
  const parser = new PageParser({ sourceCodeLocationInfo: withPositions, treeAdapter: startsOnly });
  parser.tokenizer.write(text, true);
  const { document, openAtEnd, headEnd } = parser;
  // A comment or a script that its author never closed swallows the end of a page that did arrive whole.
  const isWhole = openAtEnd !== 'tag' && /<\/(?:body|html)\s*>$/i.test(text.trimEnd().slice(-100));
  return { document, headEnd, stopsInside: isWhole ? null : openAtEnd };
}

export function childElements(node: HtmlNode, ...tags: string[]): HtmlElement[] {
  return htmlTree
    .children(node)
    .filter((child): child is HtmlElement => isElement(child) && (!tags.length || tags.includes(child.tagName)));
}
