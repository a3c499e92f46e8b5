// Stands in for the XML DOM that the MathML converter brings, with the little that it reads and the parser that we have.
import { parseXml, XmlElement, type XmlNode, XmlText } from '@rgrove/parse-xml';

interface DomNode {
  nodeName: string;
  tagName?: string;
  textContent: string;
  attributes: { nodeName: string; nodeValue: string }[];
  childNodes: DomNode[];
}

function toDom(node: XmlNode): DomNode {
  if (!(node instanceof XmlElement))
    return { nodeName: '#text', textContent: node instanceof XmlText ? node.text : '', attributes: [], childNodes: [] };
  const childNodes = node.children.map(toDom);
  return {
    nodeName: node.name,
    tagName: node.name,
    textContent: childNodes.some(({ tagName }) => tagName) ? '' : node.text,
    attributes: Object.entries(node.attributes).map(([nodeName, nodeValue]) => ({ nodeName, nodeValue })),
    childNodes,
  };
}

/** It is only ever given one `<math>` element. */
export class DOMParser {
  parseFromString(xml: string): { getElementsByTagName(): DomNode[] } {
    return { getElementsByTagName: () => parseXml(xml).children.map(toDom) };
  }
}
