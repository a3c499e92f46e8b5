// The one reading of a `<pre>`, which the translator writes and the validator expects.
import { walk } from '../ames/containers';
import { BLOCK_TAGS, UNRENDERED_TAGS } from './elements';
import { type HtmlNode, htmlTree } from './html';

interface CodeReading {
  omits(node: HtmlNode, tag: string): boolean;
  /** `container` counts the containers inside the `<pre>`, and is -1 for its own text. */
  mayShow?(container: number): boolean;
}

export function codeText(pre: HtmlNode, { omits, mayShow }: CodeReading): string {
  const parts: string[] = [];
  let omitted: HtmlNode | null = null;
  const endLine = (tag: string): void => {
    if (BLOCK_TAGS.has(tag) && !parts.at(-1)?.endsWith('\n')) parts.push('\n');
  };
  walk(pre, htmlTree, {
    enter(node, tag): void {
      if (!omitted && (UNRENDERED_TAGS.has(tag) || omits(node, tag))) omitted = node;
      if (tag === 'br') parts.push('\n');
      endLine(tag);
    },
    leave(node, tag): void {
      if (node === omitted) omitted = null;
      endLine(tag);
    },
    text(_node, text, container): void {
      if (!omitted) parts.push(!mayShow || !text.trim() || mayShow(container) ? text : ' ');
    },
  });
  return parts
    .join('')
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

/** Nothing can be escaped in a fence, and a reader that goes line by line would take such code for a marker. */
export function looksLikeMarker(code: string): boolean {
  return /ames:zone/i.test(code);
}
