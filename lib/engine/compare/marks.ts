// Blocks that have the page's words, but not its strike-through or its number in a list.

import type { SourceBlock } from '../content/flow';
import { blockText } from '../content/text-flow';
import type { BodyBlock } from '../parse/body-parts';
import { essence } from './essence';
import { agrees, type Layout, type Stretch } from './stretches';
import { withoutTwins } from './text';

interface Twins {
  block: SourceBlock;
  copy: BodyBlock;
}

export interface ChangedMarks {
  /** `inCopy` is what the translation strikes out. */
  struck: (Twins & { inCopy: string })[];
  /** The first such item of each list. */
  renumbered: Twins[];
}

const STRIKE = '~~';

/** A stroke that a block leaves open strikes nothing. */
function struckIn(text: string): string {
  const parts = text.split(STRIKE);
  return parts.filter((_, index) => index % 2 && index < parts.length - 1).join(' ');
}

function renumberedIn(items: Twins[]): Twins | undefined {
  const [first] = items;
  // Markdown counts on by itself where every item has the first one's number.
  const judged = items.every(({ copy }) => copy.number === first?.copy.number) ? items.slice(0, 1) : items;
  return judged.find(({ block, copy }) => block.number !== copy.number);
}

function repeatedTexts({ sources, copies }: Stretch): Set<string> {
  const repeats = (texts: string[]): string[] => {
    const seen = new Set<string>();
    return texts.filter((text) => seen.has(text) || !seen.add(text));
  };
  return new Set([...repeats(sources.map(({ whole }) => whole)), ...repeats(copies.map(({ text }) => text))]);
}

export function compareMarks({ stretches }: Layout, isJudged: (block: SourceBlock) => boolean): ChangedMarks {
  const twins: Twins[] = [];
  for (const stretch of stretches.values()) {
    const hasMarks =
      stretch.sources.some(({ block }) => block.struck || block.number !== undefined) ||
      stretch.copies.some(({ block }) => block.text.includes(STRIKE));
    if (!hasMarks) continue;
    // Where other text differs, blocks with the same words may be paired out of step.
    const repeated = agrees(stretch) ? new Set() : repeatedTexts(stretch);
    withoutTwins(stretch, ({ block }, copy) => {
      if (isJudged(block) && !repeated.has(copy.text)) twins.push({ block, copy: copy.block });
    });
  }

  const lettersOf = (text: string): string => essence(text).replace(/[^\p{L}\p{N}]/gu, '');
  const struck = twins
    .map((pair) => ({ ...pair, inCopy: struckIn(pair.copy.text) }))
    .filter(({ block, inCopy }) => lettersOf(block.struck) !== lettersOf(inCopy) && !blockText(block).includes('~'));
  const lists = new Map<unknown, Twins[]>();
  for (const item of twins.filter(({ block, copy }) => block.number !== undefined && copy.number !== undefined)) {
    const { list } = item.block.roles;
    if (!lists.get(list)?.push(item)) lists.set(list, [item]);
  }
  return { struck, renumbered: [...lists.values()].flatMap((items) => renumberedIn(items) ?? []) };
}
