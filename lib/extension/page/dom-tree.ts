import type { Tree } from '../../engine/ames/containers';

const MATHML = 'http://www.w3.org/1998/Math/MathML';

// A form's controls shadow its properties by name, as <input name="firstChild"> does, so these go to the prototypes.
const getter = <Value>(prototype: object, name: string): ((node: Node) => Value) => {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  return (node) => get?.call(node);
};
const firstChildOf = getter<Node | null>(Node.prototype, 'firstChild');
const nextSiblingOf = getter<Node | null>(Node.prototype, 'nextSibling');
const localNameOf = getter<string>(Element.prototype, 'localName');
export const parentOf = getter<Element | null>(Node.prototype, 'parentElement');

export const boxOf = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element);
export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);
export const isVisible = (element: Element): boolean =>
  Element.prototype.checkVisibility.call(element, { visibilityProperty: true });

export const domTree: Tree<Node> = {
  children(node): Node[] {
    const children: Node[] = [];
    for (let child = firstChildOf(node); child; child = nextSiblingOf(child)) children.push(child);
    return children;
  },
  tag(node): string | null {
    if (!(node instanceof Element)) return null;
    return node.namespaceURI === MATHML ? `math:${localNameOf(node)}` : localNameOf(node);
  },
  text: (node) => (node instanceof Text ? node.data : null),
  attribute: (node, name) => Element.prototype.getAttribute.call(node, name),
};
