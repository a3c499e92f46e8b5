// Each tab's label goes above its panel, so that a reader can tell which panel is which.
import { attribute, childElements, type HtmlElement } from '../../parse/html';
import { collapseSpace } from '../../text/strings';
import { type Context, element, implied, type Recogniser } from '../content';
import { ancestors, classOf, elementsIn, firstContent, siblings, textOf } from '../nearby';

const MAX_NODES = 1000;

function pair(tab: HtmlElement, panel: HtmlElement | undefined, context: Context): void {
  const { content } = context;
  if (!panel || !firstContent(panel)) {
    context.lose('tab', tab);
    return;
  }
  if (content.isLeftOut(panel) || content.of(panel)?.presence) return;
  content.treat(panel, { presence: 'revealed' });
  const inside = elementsIn(tab);
  const isPlain = [tab, ...inside].every((part) => !content.isLeftOut(part) && attribute(part, 'hidden') === null);
  const label = collapseSpace(textOf(tab));
  const isLeftOut = ancestors(tab).some((above) => content.isLeftOut(above));
  if (!label || !isPlain || isLeftOut || context.isMixed(tab) || context.overrideAt(tab) !== context.overrideAt(panel))
    return;
  content.treat(tab, { presence: 'furniture' });
  content.surround(panel, implied(element('p', element('strong', label))));
}

const hasRole = (node: HtmlElement, role: string): boolean => attribute(node, 'role') === role;

/** The panels that are beside a tab list, or in one wrapper beside it. */
function panelsNear(list: HtmlElement): HtmlElement[] {
  for (const holder of [list, ...ancestors(list, 2)]) {
    const beside = siblings(holder);
    const after = beside.slice(beside.indexOf(holder) + 1);
    const panels = after
      .flatMap((node) => (hasRole(node, 'tabpanel') ? node : childElements(node)))
      .filter((node) => hasRole(node, 'tabpanel'));
    if (panels.length) return panels;
  }
  return [];
}

export const readTabList: Recogniser = (list, context) => {
  const tabs = elementsIn(list, MAX_NODES).filter((node) => hasRole(node, 'tab'));
  const near = panelsNear(list);
  const panels = tabs.map((tab, index) => {
    const id = attribute(tab, 'id');
    const target = attribute(tab, 'aria-controls') ?? attribute(tab, 'href')?.match(/^#(.+)/)?.[1];
    const named =
      (target && context.byId(target)) || near.find((panel) => id && attribute(panel, 'aria-labelledby') === id);
    // With a panel missing, the order would pair a label with another tab's content.
    return named ?? (near.length === tabs.length ? near[index] : undefined);
  });
  for (const [index, tab] of tabs.entries()) {
    const panel = panels[index];
    // A panel that several tabs share holds the content of the selected one.
    const isShared = panels.indexOf(panel) !== panels.lastIndexOf(panel);
    pair(tab, isShared && attribute(tab, 'aria-selected') !== 'true' ? undefined : panel, context);
  }
};

/** Tabs made of radio buttons: one row of labels, then one block for each. */
export const readLabelTabs: Recogniser = (row, context) => {
  if (!classOf(row).includes('tab')) return;
  const children = childElements(row);
  const labels = children.filter(({ tagName }) => tagName === 'label');
  if (!labels.length || children.some(({ tagName }) => tagName !== 'label' && tagName !== 'input')) return;
  const beside = siblings(row);
  const next = beside[beside.indexOf(row) + 1];
  const panels = next ? childElements(next) : [];
  if (panels.length !== labels.length) return;
  for (const [index, label] of labels.entries()) pair(label, panels[index], context);
};
