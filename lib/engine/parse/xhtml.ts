// XHTML, read as XML into the tree that parse5 gives for HTML.

import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import { decodeHTMLStrict } from 'entities/decode';
import { type DefaultTreeAdapterTypes, html, type Token, defaultTreeAdapter as tree } from 'parse5';
import { lineIndex } from '../text/lines';
import { itemAt } from '../text/lists';
import { type HtmlElement, type HtmlNode, isElement } from './html';

/** Its message says what is wrong, and where. */
export class XhtmlError extends TypeError {}

/** The doctypes under which browsers know HTML's named entities (HTML, "Parsing XML documents"). */
const DOCTYPE_WITH_ENTITIES =
  /<!DOCTYPE\s+\S{1,40}\s+PUBLIC\s+["']-\/\/(?:W3C\/\/DTD (?:XHTML (?:1\.0 (?:Transitional|Strict|Frameset)|1\.1(?: plus MathML 2\.0(?: plus SVG 1\.1)?)?|Basic 1\.0)|MathML 2\.0)|WAPFORUM\/\/DTD XHTML Mobile 1\.[012])\/\/EN["']/;
const NEXT_ATTRIBUTE = /(\s+)([^\s=/>]+)\s*=\s*(?:"[^"]*"|'[^']*')/y;

type Locate = (start: number, end: number) => Token.Location;
/** Namespaces by the attribute that declares them. Each scope inherits from the one around it. */
type Scope = Record<string, string | undefined>;

function namedEntity(reference: string): string | undefined {
  const decoded = decodeHTMLStrict(reference);
  return decoded === reference ? undefined : decoded;
}

/** From offsets in the text with plain line feeds to places in the text as it was served. */
function locator(served: string, normalised: string): Locate {
  const positionOf = lineIndex(normalised);
  const lineStarts = [0, ...Array.from(served.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return (start, end) => {
    const { line: startLine, column: startCol } = positionOf(start);
    const { line: endLine, column: endCol } = positionOf(end);
    const startOffset = itemAt(lineStarts, startLine - 1) + startCol - 1;
    const endOffset = itemAt(lineStarts, endLine - 1) + endCol - 1;
    return { startLine, startCol, startOffset, endLine, endCol, endOffset };
  };
}

/** The start tag, as for HTML, with its attributes and the end tag if there is one. */
function locateTag(text: string, { name, start, end }: XmlElement, locate: Locate): Token.ElementLocation {
  const attrs: Record<string, Token.Location> = Object.create(null);
  let at = start + 1 + name.length;
  NEXT_ATTRIBUTE.lastIndex = at;
  for (let match = NEXT_ATTRIBUTE.exec(text); match; match = NEXT_ATTRIBUTE.exec(text)) {
    const [, space = '', attribute = ''] = match;
    at = NEXT_ATTRIBUTE.lastIndex;
    attrs[attribute] = locate(match.index + space.length, at);
  }
  const tagEnd = text.indexOf('>', at) + 1;
  return {
    ...locate(start, tagEnd),
    attrs,
    ...(tagEnd < end && { endTag: locate(text.lastIndexOf('</', end - 1), end) }),
  };
}

function scopeOf({ attributes }: XmlElement, outer: Scope): Scope {
  const declared = Object.entries(attributes).filter(([name]) => /^xmlns(?::|$)/.test(name));
  return declared.length ? Object.assign(Object.create(outer), Object.fromEntries(declared)) : outer;
}

function namespaceOf(name: string, scope: Scope): string {
  if (!name.includes(':')) return scope.xmlns ?? '';
  const [prefix] = name.split(':');
  const namespace = scope[`xmlns:${prefix}`];
  if (!namespace) throw new XhtmlError(`The prefix of ${name} is not declared`);
  return namespace;
}

function createElement({ name, attributes }: XmlElement, scope: Scope, parent: HtmlNode): HtmlElement {
  const attrs = Object.entries(attributes).map(([name, value]) => ({ name, value }));
  for (const attribute of attrs) namespaceOf(attribute.name, scope);
  const namespace = namespaceOf(name, scope) as html.NS;
  const local = name.slice(name.indexOf(':') + 1);
  const isDrawing =
    namespace === html.NS.SVG && (local === 'svg' || (isElement(parent) && parent.namespaceURI === namespace));
  const isKnown = namespace === html.NS.HTML || namespace === html.NS.MATHML || isDrawing;
  // An element of another vocabulary must not pass for the HTML element of the same name.
  return tree.createElement(isKnown ? local : `foreign:${local}`, namespace, attrs);
}

/** XML implies no `<tbody>`, and all that reads a table expects the one that HTML does. */
function rowGroupIn(parent: DefaultTreeAdapterTypes.ParentNode): DefaultTreeAdapterTypes.ParentNode {
  if (parent.nodeName !== 'table') return parent;
  const last = parent.childNodes.findLast(isElement);
  if (last?.tagName === 'tbody') return last;
  const group = tree.createElement('tbody', html.NS.HTML, []);
  tree.appendChild(parent, group);
  return group;
}

function buildDocument(served: string, withPositions: boolean): HtmlNode {
  // The XML parser would do this itself, but in quadratic time.
  const text = served.replace(/\r\n?/g, '\n');
  const locate = withPositions ? locator(served, text) : null;
  const { root } = parseXml(text, {
    includeOffsets: withPositions,
    ...(DOCTYPE_WITH_ENTITIES.test(text) && { resolveUndefinedEntity: namedEntity }),
  });

  function append(source: XmlElement, parent: DefaultTreeAdapterTypes.ParentNode, outer: Scope): HtmlElement {
    const scope = scopeOf(source, outer);
    const element = createElement(source, scope, parent);
    if (locate) element.sourceCodeLocation = locateTag(text, source, locate);
    tree.appendChild(parent, element);
    let holder: DefaultTreeAdapterTypes.ParentNode = element;
    if (element.tagName === 'template') {
      holder = tree.createDocumentFragment();
      Object.assign(element, { content: holder });
    }
    for (const child of source.children) {
      if (child instanceof XmlElement) append(child, child.name === 'tr' ? rowGroupIn(holder) : holder, scope);
      else if (child instanceof XmlText) {
        const node = tree.createTextNode(child.text);
        if (locate) node.sourceCodeLocation = locate(child.start, child.end);
        tree.appendChild(holder, node);
      }
    }
    return element;
  }

  const document = tree.createDocument();
  const top = root && append(root, document, { 'xmlns:xml': html.NS.XML, 'xmlns:xmlns': html.NS.XMLNS });
  if (top?.tagName !== 'html') throw new XhtmlError(`The root element is not html with xmlns="${html.NS.HTML}"`);
  return document;
}

/** Throws `XhtmlError` unless the text is well-formed XHTML. */
export function parseXhtml(text: string, withPositions: boolean): HtmlNode {
  try {
    return buildDocument(text, withPositions);
  } catch (error) {
    if (error instanceof XmlError) throw new XhtmlError(error.message.split('\n')[0]);
    // Firefox has a name of its own for a stack that overflows.
    if (error instanceof RangeError || (error as Error).name === 'InternalError')
      throw new XhtmlError('Its elements are nested too deeply');
    throw error;
  }
}
