// Finds the served elements whose text the tab's style sheets hide, and that a translation would otherwise hold.
import { align, invert, UNPAIRED } from '../compare/align';
import type { Content } from '../content/content';
import { ancestors, elementsIn, hasWords, parentOf, textOf } from '../content/nearby';
import { readContent } from '../content/read';
import { attribute, type HtmlElement, type HtmlNode, htmlTree } from '../parse/html';
import { selectAll } from '../parse/select';
import type { Selectors } from '../write/selectors';
import type { Doubt } from './doubts';
import { type ServedText, servedTexts } from './served-texts';
import { SHOWN, type TabText } from './tab-texts';

const MAX_PROPOSALS = 40;

export interface HiddenText {
  selectors: string[];
  doubts: Doubt[];
}

/** Each served text as the tab has it. One that scripts moved is known by its words. */
function inTab(served: ServedText[], tab: TabText[]): (TabText | undefined)[] {
  const keys = [served.map(({ key }) => key), tab.map(({ key }) => key)] as const;
  // Tags come first, or a heading could pair with its copy in a menu that a script built.
  const tagged = [
    served.map(({ element, key }) => `${htmlTree.tag(element)} ${key}`),
    tab.map(({ tag, key }) => `${tag} ${key}`),
  ] as const;
  const partners = align(served.length, tab.length, [() => tagged, () => keys]);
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

/** `hidden` lacks an element that also holds something shown, since no selector can omit just its hidden text. */
function hiddenElements(
  content: Content,
  tab: TabText[],
): { hidden: Set<HtmlElement>; doubts: Map<Doubt, HtmlElement> } {
  const isUnwritten = (node: HtmlNode): boolean =>
    node.nodeName === 'head' || content.isLeftOut(node) || Boolean(content.of(node)?.formula);
  const texts = servedTexts(content.document, isUnwritten);
  const seen = inTab(texts, tab);
  const showsText = new Set<HtmlNode>();
  for (const [index, { element }] of texts.entries()) {
    if (seen[index]?.hiddenAbove !== SHOWN) continue;
    for (let above: HtmlElement | null = element; above && !showsText.has(above); above = parentOf(above))
      showsText.add(above);
  }
  const hidden = new Set<HtmlElement>();
  const doubts = new Map<Doubt, HtmlElement>();
  for (const [index, { element, key, isWritten }] of texts.entries()) {
    const steps = seen[index]?.hiddenAbove;
    if (steps === SHOWN || !isWritten || !hasWords(key)) continue;
    if (steps === undefined) {
      doubts.set({ kind: 'unchecked', index }, element);
      continue;
    }
    const above = [element, ...ancestors(element, steps)];
    if (isKept(above.at(-1) ?? element, content)) continue;
    const outermost = above.findLast((one) => !showsText.has(one));
    if (outermost) hidden.add(outermost);
    doubts.set({ kind: 'hidden', index }, element);
  }
  return { hidden, doubts };
}

export const isInside = (node: HtmlNode, elements: ReadonlySet<HtmlNode>): boolean =>
  [node, ...ancestors(node)].some((element) => elements.has(element));

const isBlank = (node: HtmlElement): boolean =>
  !hasWords(textOf(node)) && ![node, ...elementsIn(node)].some(({ tagName }) => tagName === 'img');

export function findHiddenText(selectors: Selectors, tab: TabText[]): HiddenText {
  const root = selectors.page.document;
  const content = readContent(selectors.page);
  const { hidden, doubts } = hiddenElements(content, tab);
  const mayMatch = (other: HtmlElement): boolean =>
    isInside(other, hidden) || content.isLeftOut(other) || isBlank(other);
  const proposed: string[] = [];
  const covered = new Set<HtmlNode>();
  let tries = 0;
  for (const node of hidden) {
    if (covered.has(node) || isInside(parentOf(node) ?? root, hidden)) continue;
    if (tries++ === MAX_PROPOSALS) break;
    const select = selectors.propose(node, { mayMatch })?.select;
    if (!select) continue;
    proposed.push(select);
    for (const match of selectAll(selectors.page.elements, select)) covered.add(match);
  }
  const uncovered = [...doubts].filter(([, element]) => !isInside(element, covered));
  return { selectors: proposed, doubts: uncovered.map(([doubt]) => doubt) };
}
