// Finds the served elements whose text the tab's style sheets hide, and that a translation would otherwise hold.
import { walk } from '../ames/containers';
import { align, invert, UNPAIRED } from '../compare/align';
import type { Content } from '../content/content';
import { ancestors, elementsIn, hasWords, parentOf, textOf } from '../content/nearby';
import { readContent } from '../content/read';
import { attribute, type HtmlElement, type HtmlNode, htmlTree } from '../parse/html';
import { selectEach } from '../parse/select';
import type { Selectors } from './selectors';
import { SHOWN, type TabText, textKey } from './tab-reading';

const MAX_PROPOSALS = 40;

export interface HiddenText {
  selectors: string[];
  /** How many hidden elements have no selector here. */
  unlisted: number;
}

interface ServedText {
  node: HtmlNode;
  key: string;
  /** False where the writer leaves it out already, or reads it as part of a formula. */
  isWritten: boolean;
}

function servedTexts(content: Content): ServedText[] {
  const texts: ServedText[] = [];
  let closed: HtmlNode | null = null;
  walk(content.document, htmlTree, {
    enter(node): void {
      if (content.isLeftOut(node) || content.of(node)?.formula) closed ??= node;
    },
    leave(node): void {
      if (node === closed) closed = null;
    },
    text(node, text): void {
      const key = textKey(text);
      if (key) texts.push({ node, key, isWritten: !closed });
    },
  });
  return texts;
}

/** Each served text as the tab has it. One that scripts moved is known by its words. */
function inTab(served: ServedText[], tab: TabText[]): (TabText | undefined)[] {
  const keys = [served.map(({ key }) => key), tab.map(({ key }) => key)] as const;
  const partners = align(served.length, tab.length, [() => keys]);
  const servedOf = invert(partners, tab.length);
  const moved = new Map(tab.filter((_, index) => servedOf[index] === UNPAIRED).map((text) => [text.key, text]));
  return served.map(({ key }, index) => tab[partners[index] ?? UNPAIRED] ?? moved.get(key));
}

/** What a reader can reveal is kept on purpose. A script shows a hidden page once it is ready. */
function isKept(node: HtmlElement, content: Content): boolean {
  return (
    content.of(node)?.presence === 'revealed' ||
    attribute(node, 'role') === 'tabpanel' ||
    attribute(node, 'hidden') !== null ||
    (parentOf(node)?.tagName === 'details' && attribute(parentOf(node) ?? node, 'open') === null) ||
    node.tagName === 'body' ||
    node.tagName === 'html'
  );
}

/** `mixed` counts the hidden texts whose own element also holds something that is shown, so that no rule can omit them. */
function hiddenElements(content: Content, tab: TabText[]): { hidden: Set<HtmlElement>; mixed: number } {
  const texts = servedTexts(content);
  const seen = inTab(texts, tab);
  const showsText = new Set<HtmlNode>();
  for (const [index, { node }] of texts.entries()) {
    if (seen[index]?.hiddenAbove !== SHOWN) continue;
    for (let above = parentOf(node); above && !showsText.has(above); above = parentOf(above)) showsText.add(above);
  }
  const hidden = new Set<HtmlElement>();
  let mixed = 0;
  for (const [index, { node, key, isWritten }] of texts.entries()) {
    const steps = seen[index]?.hiddenAbove ?? SHOWN;
    if (steps === SHOWN || !isWritten || !hasWords(key)) continue;
    const above = ancestors(node, steps + 1);
    const outermost = above.findLast((element) => !showsText.has(element));
    const hider = above.at(-1);
    if (!hider || isKept(hider, content)) continue;
    if (outermost) hidden.add(outermost);
    else mixed++;
  }
  return { hidden, mixed };
}

export const isInside = (node: HtmlNode, elements: ReadonlySet<HtmlNode>): boolean =>
  [node, ...ancestors(node)].some((element) => elements.has(element));

const isBlank = (node: HtmlElement): boolean =>
  !hasWords(textOf(node)) && ![node, ...elementsIn(node)].some(({ tagName }) => tagName === 'img');

export function findHiddenText(selectors: Selectors, tab: TabText[]): HiddenText {
  const found: HiddenText = { selectors: [], unlisted: 0 };
  if (tab.every(({ hiddenAbove }) => hiddenAbove === SHOWN)) return found;
  const root = selectors.page.document;
  const content = readContent(root);
  const { hidden, mixed } = hiddenElements(content, tab);
  const mayMatch = (other: HtmlElement): boolean =>
    isInside(other, hidden) || content.isLeftOut(other) || isBlank(other);
  const covered = new Set<HtmlNode>();
  for (const node of hidden) {
    if (covered.has(node) || isInside(parentOf(node) ?? root, hidden)) continue;
    const hasRoom = found.selectors.length + found.unlisted < MAX_PROPOSALS;
    const select = hasRoom ? selectors.propose(node, { mayMatch })?.select : undefined;
    if (!select) found.unlisted++;
    else {
      found.selectors.push(select);
      for (const match of selectEach(root, [select]).get(select) ?? []) covered.add(match);
    }
  }
  return { ...found, unlisted: found.unlisted + mixed };
}
