import { type Visitor, Walk } from '../../../engine/ames/containers';
import { boxOf, domTree } from '../dom-tree';

/** A run of text, an image or the like, or a background that may hide others. */
export interface Piece {
  node: Text | Element;
  /** The element that a pointer would hit: for text, its parent. */
  element: Element;
  permitted: boolean;
  isCover: boolean;
  /** Where it last was, from the top of the page. */
  top: number;
  bottom: number;
  /** Whether scrolling may bring it along, so that where it last was says nothing. */
  follows: boolean;
  isSticky: boolean;
  /** For each cover that it has met, whether it lies under it. */
  under?: Map<Element, boolean>;
}

export interface Owners {
  page: boolean;
  /** Whether each zone's element permits the use. */
  zones: Map<Element | undefined, boolean>;
}

interface Context {
  element: Element;
  permitted: boolean;
  isSticky: boolean;
  isLifted: boolean;
  opacity: number;
}

const MEDIA = new Set('img svg canvas video audio iframe embed object input textarea select meter progress'.split(' '));
const NODES_PER_STEP = 50;

const range = new Range();

function boundsOf(node: Text | Element): Range | Element {
  if (node instanceof Element) return node;
  range.selectNodeContents(node);
  return range;
}

/** Text has a rectangle for each line, so it leaves out the floats that it wraps around. */
export function rectsOf({ node }: Piece): DOMRect[] {
  const bounds = boundsOf(node);
  return bounds instanceof Range ? [...bounds.getClientRects()] : [boxOf(bounds)];
}

/** Notes where a piece is now, and says whether that is on screen. */
export function locate(piece: Piece, scrolled: number, height: number): boolean {
  const bounds = boundsOf(piece.node);
  const { top, bottom } = bounds instanceof Range ? bounds.getBoundingClientRect() : boxOf(bounds);
  const isOnScreen = bottom > 0 && top < height;
  piece.top = top + scrolled;
  piece.bottom = bottom + scrolled;
  piece.follows = isOnScreen || piece.isSticky;
  return isOnScreen;
}

const isOpaque = (colour: string): boolean => !/rgba|\//.test(colour);

/** A custom element without children draws itself in a shadow tree. */
const isMedia = (element: Element, tag: string): boolean =>
  MEDIA.has(tag) || (tag.includes('-') && !element.hasChildNodes());

/** Lists the page's content with the answer of the zone that owns it, a few nodes at each step. */
export function* findPieces({ page, zones }: Owners, ours: Element): Generator<Piece[], void> {
  const outside = { element: document.documentElement, permitted: page, isSticky: false, isLifted: false, opacity: 1 };
  const stack: Context[] = [];
  const found: Piece[] = [];

  function add(node: Text | Element, { element, permitted, isSticky, opacity }: Context, isCover = false): void {
    if (opacity) found.push({ node, element, permitted, isCover, isSticky, top: 0, bottom: 0, follows: false });
  }

  function permits(element: Element, around: boolean): boolean {
    // Nothing confirms a container that scripts added, so any doubt dims it.
    return zones.get(element) ?? (page && around && domTree.attribute(element, 'data-ames-policy') === null);
  }

  const visitor: Visitor<Node> = {
    enter(node, tag, _zone, opens): void {
      const element = node as Element;
      const around = stack.at(-1) ?? outside;
      const style = getComputedStyle(element);
      const { position } = style;
      const context = {
        element,
        // A frame shows another page, which has its own answer.
        permitted: opens ? permits(element, around.permitted) : around.permitted && tag !== 'iframe',
        isSticky: around.isSticky || position === 'sticky',
        isLifted: around.isLifted || (position !== 'static' && position !== 'relative'),
        opacity: around.opacity * Number(style.opacity),
      };
      stack.push(context);
      if (element === ours) return;
      if (isMedia(element, tag)) add(element, context);
      else if (context.isLifted && context.opacity === 1 && isOpaque(style.backgroundColor))
        add(element, context, true);
    },
    leave: () => void stack.pop(),
    text(node, text): void {
      if (/\S/.test(text)) add(node as Text, stack.at(-1) ?? outside);
    },
  };

  const walk = new Walk<Node>(document, domTree, visitor);
  while (walk.advance(NODES_PER_STEP)) yield found.splice(0);
  yield found;
}
