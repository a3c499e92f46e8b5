import { matches } from '../dom-tree';
import type { Rect } from './measure';
import css from './overlay.css?inline';

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** A surface over the whole viewport. As a popover it is above modal dialogs, and outside any transform. */
export class Surface {
  readonly element = create('div', 'layer');
  readonly host = document.createElement('ames-inspector');
  #modals: Element[] = [];

  constructor(signal: AbortSignal) {
    this.element.popover = 'manual';
    const root = this.host.attachShadow({ mode: 'closed' });
    // Unlike a <style> element, a constructed sheet is exempt from the page's CSP in both browsers.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    root.append(this.element);
    signal.addEventListener('abort', () => this.host.remove());
  }

  /** Puts the surface back on top if the page has dropped or covered it. */
  raise(): void {
    const root = document.documentElement;
    const modals = [...document.querySelectorAll(':modal, :popover-open')];
    const covered = modals.some((modal) => !this.#modals.includes(modal));
    this.#modals = modals;
    // Such a dialog closes at a press anywhere outside it, and no listener can stop that.
    const parent = modals.findLast((modal) => matches(modal, 'dialog:modal[closedby="any" i]')) ?? root;
    if (this.host.parentNode !== parent) parent.append(this.host);
    else if (covered) this.element.togglePopover(false);
    this.element.togglePopover(true);
    // Undoes CSS zoom around us, so that our pixels are the viewport's.
    this.element.style.zoom = String(1 / parent.currentCSSZoom);
  }

  viewport(): Rect {
    return this.element.getBoundingClientRect();
  }
}
