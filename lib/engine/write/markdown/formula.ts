import { MARKER_WORDS } from '../../parse/marker';
import { codeBlock, codeSpan } from '../../text/markdown';
import { collapseSpace } from '../../text/strings';

const LIKE_A_MARKER = new RegExp(MARKER_WORDS, 'gi');

/** An empty group changes nothing in TeX, and keeps a formula from passing for a marker or a definition. */
const harmless = (tex: string): string =>
  tex.replace(LIKE_A_MARKER, (words) => words.replace(/[:_-]/, '$&{}')).replaceAll(']:', ']{}:');

export function mathBlock(tex: string): string[] {
  return codeBlock(harmless(tex).replace(/\r\n?/g, '\n'), 'math').split('\n');
}

export function mathSpan(tex: string, inTable: boolean): string {
  // On one line, a comment would swallow the rest. In a table, a bar would end the cell.
  const line = collapseSpace(harmless(tex).replace(/(?<!\\)%[^\n]*\n/g, ' '));
  return `$${codeSpan(inTable ? line.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ').trim() : line)}$`;
}
