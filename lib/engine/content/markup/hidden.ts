import { attribute, type HtmlElement } from '../../parse/html';
import type { Recogniser } from '../content';
import { ancestors, descendants, hasWords, textOf } from '../nearby';

/** Never shown as part of the page. */
const UNSHOWN_TAGS: ReadonlySet<string> = new Set('head title datalist noembed noframes rp'.split(' '));
const VALUE_TAGS: ReadonlySet<string> = new Set('select option optgroup textarea output progress meter'.split(' '));

const UNDISPLAYED = /(?:^|;)\s*display\s*:\s*none/i;
const INVISIBLE = /(?:^|;)\s*visibility\s*:\s*hidden/i;

const WRAPPER_DEPTH = 4;
const WRAPPER_NODES = 5000;

/** A script shows such a wrapper once fonts or an experiment have loaded. */
function wrapsThePage(node: HtmlElement): boolean {
  const above = ancestors(node, WRAPPER_DEPTH + 1);
  const body = above.find(({ tagName }) => tagName === 'body');
  if (!body || above.length > WRAPPER_DEPTH || above.some(({ tagName }) => tagName === 'main' || tagName === 'article'))
    return false;
  const tags = [node, ...descendants(node, WRAPPER_NODES)].map(({ nodeName }) => nodeName);
  if (tags.includes('main')) return true;
  const lengthOf = (root: HtmlElement): number => textOf(root, WRAPPER_NODES).replace(/\s+/g, '').length;
  const share = tags.includes('article') || tags.includes('h1') ? 0.5 : 0.9;
  return lengthOf(node) > lengthOf(body) * share;
}

export function isHidden(node: HtmlElement): boolean {
  const { tagName, attrs } = node;
  if (tagName === 'dialog' && attribute(node, 'open') === null) return true;
  if (!attrs.length || tagName === 'html' || tagName === 'body') return false;
  const hidden = attribute(node, 'hidden');
  const style = attribute(node, 'style');
  const isHiding =
    (hidden !== null && hidden.toLowerCase() !== 'until-found') ||
    (style !== null && (UNDISPLAYED.test(style) || (INVISIBLE.test(style) && !wrapsThePage(node))));
  return isHiding && attribute(node, 'role') !== 'tabpanel';
}

/** A field that shows a value, such as a command to copy. */
export const readField: Recogniser = (field, context) => {
  const isText = /^(?:text|number|url)$/i.test(attribute(field, 'type') ?? 'text');
  if (isText && hasWords(attribute(field, 'value') ?? '')) context.lose('control', field);
};

/** Hidden text and form values are left out. What a reader can reveal is not hidden. */
export const readHidden: Recogniser = (node, context) => {
  const isValue = VALUE_TAGS.has(node.tagName);
  const isUnshown = UNSHOWN_TAGS.has(node.tagName);
  if (!isValue && !isUnshown && !isHidden(node)) return;
  context.content.treat(node, { presence: 'hidden' });
  if (!isUnshown && hasWords(textOf(node))) context.lose(isValue ? 'control' : 'hidden', node);
};
