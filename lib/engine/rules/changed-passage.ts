// A finding about a passage that both files have, in different words: the diff, and the changed line in each.

import { tidy } from '../compare/code';
import { aroundChanges, type DiffPart, diffWords, endOf, type Side, startOf, versionOf } from '../compare/word-diff';
import type { SourceBlock } from '../content/flow';
import type { BodyBlock } from '../parse/body-parts';
import { spanOfText } from '../parse/page';
import type { ComparedBody } from '../resolve/deployment';
import type { Span } from '../text/lines';
import { collapseSpace } from '../text/strings';
import { from, say, type Value } from '../words/message';
import type { FindingInit } from './rule';
import { REGENERATE } from './wording';

export interface Passage {
  block: SourceBlock;
  pageText: string;
  copy: Span & Pick<BodyBlock, 'text' | 'previousCell'>;
  isCode: boolean;
}

const WORD = /[\p{L}\p{N}]+/gu;
/** Tags and character references in HTML, and addresses in Markdown. */
const MARKUP = /<[^<>]*>|&#?\w+;|\]\([^()]*\)/g;
/** How many characters of markup a highlighter may spend on one of text. */
const MARKUP_PER_CHARACTER = 60;
const MAX_CELLS_BEFORE = 8;
const QUOTED = { before: 28, rest: 48 };

/** Where a version's first changed word is in the source: at the same occurrence of that word. */
function findChange(source: string, within: Span, { before, rest }: ReturnType<typeof versionOf>): Span | undefined {
  const earlier: string[] = before.match(WORD) ?? [];
  const word = rest.match(/[\p{L}\p{N}]+/u)?.[0] ?? earlier.pop();
  let skipped = earlier.filter((other) => other === word).length;
  const text = source.slice(within.start, within.end).replace(MARKUP, (markup) => ' '.repeat(markup.length));
  for (const { 0: found, index } of text.matchAll(WORD))
    if (found === word && skipped-- === 0)
      return { start: within.start + index, end: within.start + index + found.length };
  return undefined;
}

/** A cell is often one figure, which means nothing without the cells before it. */
function withRow(parts: DiffPart[], { previousCell }: Passage['copy']): DiffPart[] {
  const cells: string[] = [];
  for (let cell = previousCell; cell && cells.length < MAX_CELLS_BEFORE; cell = cell.previousCell)
    cells.unshift(`${collapseSpace(cell.text)} | `);
  if (!cells.length) return parts;
  const [first, ...rest] = parts;
  return first && !first.only ? [{ text: cells.join('') + first.text }, ...rest] : [{ text: cells.join('') }, ...parts];
}

export function changedPassage(
  { page, source }: ComparedBody,
  { block, pageText, copy, isCode }: Passage,
): FindingInit {
  const clean = isCode ? tidy : collapseSpace;
  const parts = diffWords(clean(copy.text), clean(pageText), isCode);
  function quote(side: Side): Value {
    const { before, rest } = versionOf(parts, side);
    return from[side].quote(endOf(before, QUOTED.before) + startOf(rest, QUOTED.rest));
  }
  const opening = spanOfText(page, block.node);
  const within = opening && { start: opening.start, end: opening.start + pageText.length * MARKUP_PER_CHARACTER };
  const onPage = within && findChange(page.text, within, versionOf(parts, 'page'));
  return {
    message: say`The page has ${quote('page')} where the .ax.md has ${quote('exchange')}.`,
    fix: REGENERATE,
    diff: aroundChanges(withRow(parts, copy)),
    file: 'exchange',
    at: findChange(source, copy, versionOf(parts, 'exchange')) ?? copy,
    counterpart: { file: 'page', at: opening && { ...opening, ...onPage } },
    zone: block.zone,
  };
}
