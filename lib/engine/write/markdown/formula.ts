import { MathMLToLaTeX } from 'mathml-to-latex';
import { serializeOuter } from 'parse5';
import type { Formula } from '../../content/content';
import { codeBlock, codeSpan } from '../../text/markdown';
import { collapseSpace } from '../../text/strings';

/** The library drops an invisible times sign, which between two numbers would join them. */
const TIMES_BETWEEN_NUMBERS = /(?<=<\/mn>\s*<mo[^>]*>)\u2062(?=<\/mo>\s*<mn)/g;

/** Null where the page gives nothing that can be read. */
export function texOf({ tex, mathml }: Formula): string | null {
  if (tex || !mathml) return tex?.trim() || null;
  const source = serializeOuter(mathml).replaceAll('&nbsp;', ' ').replace(TIMES_BETWEEN_NUMBERS, '⋅');
  try {
    return MathMLToLaTeX.convert(source).trim() || null;
  } catch {
    return null;
  }
}

/** An empty group changes nothing in TeX, and keeps a formula from passing for a marker or a definition. */
const harmless = (tex: string): string => tex.replace(/(?<=ames ?:)(?= ?zone)|(?<=\])(?=:)/gi, '{}');

export function mathBlock(tex: string): string[] {
  return codeBlock(harmless(tex).replace(/\r\n?/g, '\n'), 'math').split('\n');
}

export function mathSpan(tex: string, inTable: boolean): string {
  // On one line, a comment would swallow the rest. In a table, a bar would end the cell.
  const line = collapseSpace(harmless(tex).replace(/(?<!\\)%[^\n]*\n/g, ' '));
  return `$${codeSpan(inTable ? line.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ').trim() : line)}$`;
}
