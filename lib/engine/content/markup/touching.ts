// Two elements with no space between them, which only a style sheet sets apart.
import { attribute, type HtmlElement } from '../../parse/html';
import { type Content, implied } from '../content';
import { textOf } from '../nearby';

const TAGS: ReadonlySet<string> = new Set(['a', 'span', 'time', 'small']);
const MAX_NODES = 10;

/** One word in two colours, or a number in two sizes, must stay whole. */
function areApart(left: HtmlElement, right: HtmlElement): boolean {
  const [before, after] = [textOf(left, MAX_NODES), textOf(right, MAX_NODES)];
  const joint = before.slice(-1) + after.charAt(0);
  if (!/^[\p{Ll}\p{Lu}\d]{2}$/u.test(joint)) return false;
  const isOtherLink = attribute(left, 'href') !== attribute(right, 'href');
  if (isOtherLink && (left.tagName === right.tagName || /\d\d/.test(joint))) return true;
  return /\p{Ll}\p{Lu}/u.test(joint) && /\S \S/.test(before + after);
}

export function readTouching(left: HtmlElement, right: HtmlElement, content: Content): void {
  if (!TAGS.has(left.tagName) || !TAGS.has(right.tagName) || content.of(left) || content.of(right)) return;
  if (areApart(left, right)) content.surround(left, implied(), implied(' '));
}
