import { boxOf, isVisible, matches, parentOf } from '../dom-tree';

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const hasNoBox = (element: Element): boolean => getComputedStyle(element).display === 'contents';

export function isRendered(element: Element): boolean {
  if (isVisible(element)) return true;
  return element.isConnected && hasNoBox(element) && rectOf(element).width > 0;
}

/** A container with `display: contents`, or with only floats inside, is as large as its contents. */
export function rectOf(element: Element): DOMRect {
  const rect = boxOf(element);
  if (rect.height > 0 || (!rect.width && !hasNoBox(element))) return rect;
  if (rect.width && getComputedStyle(element).overflowY !== 'visible') return rect;
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

export function intersect(a: Rect, b: Rect): Rect | null {
  const rect = {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
  return rect.right > rect.left && rect.bottom > rect.top ? rect : null;
}

export function contains(rect: Rect, x: number, y: number): boolean {
  return x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
}

function containsFixed(style: CSSStyleDeclaration): boolean {
  return (
    [style.transform, style.translate, style.scale, style.rotate, style.perspective, style.filter].some(
      (value) => value !== 'none',
    ) ||
    /paint|layout|strict|content/.test(style.contain) ||
    style.willChange.includes('transform')
  );
}

/** The ancestor whose box an element is laid out in, and so can be cut off by. */
function containingBlock(element: Element): Element | null {
  if (matches(element, ':modal, :popover-open')) return null;
  const { position } = getComputedStyle(element);
  let parent = parentOf(element);
  while (parent && (position === 'fixed' || position === 'absolute')) {
    const style = getComputedStyle(parent);
    if (containsFixed(style) || (position === 'absolute' && style.position !== 'static')) break;
    parent = parentOf(parent);
  }
  return parent;
}

function clips(element: Element): boolean {
  const root = document.documentElement;
  // The root's overflow, or failing that the body's, belongs to the viewport.
  if (element === root || (element === document.body && getComputedStyle(root).overflow === 'visible')) return false;
  const { overflow, display } = getComputedStyle(element);
  return overflow !== 'visible' && display !== 'contents' && display !== 'inline';
}

/** Finds the part of an element that its scroll containers leave on screen. */
export class Clipper {
  #nearest = new WeakMap<Element, Element | null>();
  #windows = new Map<Element, Rect | null>();

  constructor(private viewport: Rect) {}

  startFrame(viewport: Rect, stylesChanged: boolean): void {
    this.viewport = viewport;
    this.#windows = new Map();
    if (stylesChanged) this.#nearest = new WeakMap();
  }

  visiblePart(element: Element, rect: Rect): Rect | null {
    const window = this.#windowOf(this.#clipperOf(element));
    return window && intersect(rect, window);
  }

  /** For an element's text, which the element itself may cut off too. */
  visiblePartInside(element: Element, rect: Rect): Rect | null {
    const window = this.#windowOf(clips(element) ? element : this.#clipperOf(element));
    return window && intersect(rect, window);
  }

  #clipperOf(element: Element): Element | null {
    let clipper = this.#nearest.get(element);
    if (clipper === undefined) {
      const block = containingBlock(element);
      clipper = block && (clips(block) ? block : this.#clipperOf(block));
      this.#nearest.set(element, clipper);
    }
    return clipper;
  }

  #windowOf(clipper: Element | null): Rect | null {
    if (!clipper) return this.viewport;
    let window = this.#windows.get(clipper);
    if (window === undefined) {
      window = this.visiblePart(clipper, boxOf(clipper));
      this.#windows.set(clipper, window);
    }
    return window;
  }
}
