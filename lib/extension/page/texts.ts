// The page's text, and which of it the style sheets hide.
import { NODES_PER_STEP, Walk } from '../../engine/ames/containers';
import { SHOWN, type TabText, textKey } from '../../engine/create/tab-reading';
import { domTree } from './dom-tree';

/** The depth of the element that hides an element in each way. */
interface Hiding {
  /** The nearest, so that what is hidden inside a closed tab is told from the tab. */
  undisplayed: number;
  /** Where it starts, since visibility is inherited. */
  invisible: number;
}

const NOT_HIDDEN: Hiding = { undisplayed: -1, invisible: -1 };

export function* readTexts(): Generator<void, TabText[]> {
  const texts: TabText[] = [];
  const open: Hiding[] = [];
  const steps = new Walk<Node>(document, domTree, {
    enter(node): void {
      const { display, visibility } = getComputedStyle(node as Element);
      const around = open.at(-1) ?? NOT_HIDDEN;
      const start = around.invisible < 0 ? open.length : around.invisible;
      open.push({
        undisplayed: display === 'none' ? open.length : around.undisplayed,
        invisible: visibility === 'hidden' || visibility === 'collapse' ? start : -1,
      });
    },
    leave: () => void open.pop(),
    text(_node, text): void {
      const key = textKey(text);
      const { undisplayed, invisible } = open.at(-1) ?? NOT_HIDDEN;
      const depth = Math.max(undisplayed, invisible);
      if (key) texts.push({ key, hiddenAbove: depth < 0 ? SHOWN : open.length - 1 - depth });
    },
  });
  while (steps.advance(NODES_PER_STEP)) yield;
  return texts;
}
