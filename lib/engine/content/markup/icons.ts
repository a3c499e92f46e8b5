// An icon has no text, yet it may be all that a cell says, or all that marks a warning.
import { attribute, type HtmlElement } from '../../parse/html';
import { collapseSpace } from '../../text/strings';
import { implied, type Recogniser } from '../content';
import { ancestors, classOf, firstContent } from '../nearby';

const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|lucide|octicon|glyphicon|icon)-(check-square|square|check|ok|times|xmark|x)(?:-circle)?(?:-o|-fill|-lg)?(?:\s|$)/;

function labelOf(icon: HtmlElement): string {
  const isImage = icon.tagName === 'i' || (icon.tagName === 'span' && attribute(icon, 'role') === 'img');
  return isImage ? collapseSpace(attribute(icon, 'aria-label') ?? attribute(icon, 'title') ?? '') : '';
}

export const readIcon: Recogniser = (icon, { content, isInCode }) => {
  if (icon.tagName !== 'svg' && firstContent(icon)) return;
  const label = labelOf(icon);
  const name = ICON_CLASS.exec(classOf(icon))?.[1];
  if (!label && !name) return;
  const above = ancestors(icon, 3).map(({ tagName }) => tagName);
  if (above.includes('a') || above.includes('button') || isInCode) return;
  if (label) content.treat(icon, { tag: 'span', children: [implied(` ${label} `)] });
  // Elsewhere a cross closes something.
  else if (!name || !(above.includes('td') || above.includes('li'))) return;
  else if (name.endsWith('square')) content.treat(icon, { tag: 'span', children: [], isTicked: name !== 'square' });
  else content.treat(icon, { tag: 'span', children: [implied(name === 'check' || name === 'ok' ? ' ✓ ' : ' ✗ ')] });
};
