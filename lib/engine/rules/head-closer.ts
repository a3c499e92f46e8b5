import { htmlTree, isElement } from '../parse/html';
import { type ParsedPage, topElement } from '../parse/page';
import { from, type Message, say } from '../words/message';

/** What made the parser leave the head, unless the source opens `<body>` itself. */
export function headCloser(page: ParsedPage): Message | null {
  const body = topElement(page, 'body');
  const first = body?.childNodes.find((node) => isElement(node) || htmlTree.text(node)?.trim());
  if (!first || body?.sourceCodeLocation) return null;
  if (isElement(first)) return [from.page.name(`<${first.tagName}>`)];
  return say`the text ${from.page.quote(htmlTree.text(first) ?? '')}`;
}

/** Follows "is". */
export const inBody = (closer: Message | null): Message =>
  closer ? say`in {<body>}, because ${closer} closed the head early` : say`in {<body>}`;
