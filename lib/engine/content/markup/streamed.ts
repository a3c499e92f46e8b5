// React sends a slow part of a page at its end, hidden, with a script that moves it to where a template stands.
import { attribute, type HtmlNode, htmlTree } from '../../parse/html';
import type { Content, Recogniser } from '../content';
import { parentOf } from '../nearby';

/** `B:` marks a boundary, and `P:` a gap inside one that is itself streamed. */
const PLACEHOLDER = /^(.*)([BP]):(\w+)$/;

/** What is shown until the boundary's content arrives. It ends at the comment that closes the boundary. */
function leaveOutFallback(template: HtmlNode, content: Content): void {
  const parent = parentOf(template);
  if (!parent) return;
  const children = [...content.tree.children(parent)];
  let depth = 0;
  for (let at = children.indexOf(template) + 1; at < children.length; at++) {
    const node = children[at] as HtmlNode;
    const comment = 'data' in node ? node.data : '';
    if (comment.startsWith('$')) depth++;
    if (comment === '/$' && --depth < 0) break;
    if (htmlTree.text(node) === null) content.treat(node, { presence: 'furniture' });
    else children[at] = content.furniture(node);
  }
  content.treat(parent, { children });
}

export const readStreamed: Recogniser = (template, context) => {
  const [, prefix, kind, number] = PLACEHOLDER.exec(attribute(template, 'id') ?? '') ?? [];
  const segment = kind && context.byId(`${prefix}S:${number}`);
  if (!segment) return;
  const { content } = context;
  if (kind === 'B') leaveOutFallback(template, content);
  // Markers follow the source, so the content stays at the end, where the policy of its real place does not reach.
  const policy = context.overrideAt(template);
  if (policy !== null && policy !== context.overrideAt(segment)) {
    content.treat(segment, { presence: 'hidden' });
    context.lose('streamed', template);
    return;
  }
  // A table's rows come in a hidden table.
  const holder = attribute(segment, 'hidden') === null ? parentOf(segment) : segment;
  if (holder && !content.isLeftOut(holder)) content.treat(holder, { presence: 'revealed' });
};
