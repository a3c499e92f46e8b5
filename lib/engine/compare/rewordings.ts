// Pairs a block that the page lacks with the block of the page that it is a version of.

import { codeText } from '../content/code-text';
import type { SourceBlock, TextFlow } from '../content/flow';
import { blockText } from '../content/text-flow';
import type { BodyBlock } from '../parse/body-parts';
import { findOverlaps, type Overlap } from './overlap';
import type { Copy, Source } from './passages';
import { Pool } from './pool';
import type { Layout, Stretch } from './stretches';
import { withoutTwins } from './text';

export interface Rewording {
  /** All of a code block's lines, or else one block. */
  blocks: SourceBlock[];
  pageText: string;
  copy: BodyBlock;
  isCode: boolean;
}

const sharedLength = ({ runs }: Overlap): number => runs.reduce((sum, [start, end]) => sum + end - start, 0);

/** For each item with no twin, the place of the twins that it follows. */
function anchorsOf<Item>(items: Item[], places: Map<unknown, number>): Map<Item, string> {
  const anchors = new Map<Item, string>();
  let latest = -1;
  for (const item of items) {
    if (!places.has(item)) anchors.set(item, String(latest));
    latest = places.get(item) ?? latest;
  }
  return anchors;
}

/** By the words that they share, and then, as a changed number in a cell shares none, by their place. */
function pairsIn(stretch: Stretch, added: Set<BodyBlock>, missing: Set<SourceBlock>): [Source, Copy][] {
  const copies = new Set(stretch.copies.filter(({ block }) => added.has(block)));
  if (!copies.size) return [];
  const places = new Map<Source | Copy, number>();
  const loose = withoutTwins(stretch, (source, copy) =>
    places.set(source, copy.block.start).set(copy, copy.block.start),
  );
  const sources = new Set(loose.sources.filter(({ required }) => required));
  const pairs: [Source, Copy][] = [];
  const isLost = ({ source }: Overlap): number => Number(missing.has(source.block));
  const overlaps = findOverlaps([...sources], [...copies]);
  for (const { source, copy } of overlaps.sort((a, b) => isLost(b) - isLost(a) || sharedLength(b) - sharedLength(a))) {
    if (!sources.has(source) || !copies.delete(copy)) continue;
    sources.delete(source);
    pairs.push([source, copy]);
  }

  const follows = anchorsOf(stretch.copies, places);
  const waiting = new Pool([...copies], (copy) => follows.get(copy) ?? '');
  const anchors = [...anchorsOf(stretch.sources, places)];
  const unpaired = anchors.filter(([source]) => sources.has(source));
  for (const [source, anchor] of unpaired.filter(([{ block }]) => missing.has(block))) {
    const copy = waiting.take(anchor);
    if (copy) pairs.push([source, copy]);
  }
  // What is not missing may have had words added to it.
  for (const [source, anchor] of unpaired.filter(([{ block }]) => !missing.has(block))) {
    const copy = waiting.take(anchor);
    if (copy?.text.includes(source.required)) pairs.push([source, copy]);
  }
  return pairs;
}

export function pairRewordings(
  { stretches }: Layout,
  { listings, content }: TextFlow,
  added: BodyBlock[],
  missing: Set<SourceBlock>,
): Rewording[] {
  if (!added.length) return [];
  const strangers = new Set(added);
  const listingOf = new Map(listings.flatMap((listing) => listing.blocks.map((block) => [block, listing] as const)));
  const pairs = [...stretches.values()].flatMap((stretch) => pairsIn(stretch, strangers, missing));
  return pairs
    .sort(([, a], [, b]) => a.block.start - b.block.start)
    .map(([{ block }, { block: copy }]) => {
      const listing = listingOf.get(block);
      if (!listing) return { blocks: [block], pageText: blockText(block, false), copy, isCode: false };
      const pageText = codeText(listing.node, content, { omits: (node) => content.isLeftOut(node) });
      return { blocks: listing.blocks, pageText, copy, isCode: true };
    });
}
