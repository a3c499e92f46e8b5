// Headings and lists whose words the translation has, but as plain text.

import type { SourceBlock } from '../content/flow';
import type { Role } from '../parse/elements';
import { Pool } from './pool';
import type { Layout, Stretch } from './stretches';

export interface Flattened {
  block: SourceBlock;
  role: Role;
}

function flattenedIn({ sources, copies }: Stretch, role: Role): SourceBlock[] {
  const wanted = sources.filter(({ block, required }) => required && block.roles[role]);
  if (!wanted.length) return [];
  const kept = copies.filter(({ block }) => block.roles.includes(role));
  if (!kept.length) return wanted.map(({ block }) => block);

  const inRole = new Pool(kept, ({ text }) => text);
  const plain = new Pool(
    copies.filter(({ block }) => !block.roles.includes(role)),
    ({ text }) => text,
  );
  // The same words may be on the page as plain text too.
  for (const { block, whole, required } of sources) if (!block.roles[role]) plain.take(whole, required);
  return wanted
    .filter(({ whole, required }) => !inRole.take(whole, required) && plain.take(whole, required))
    .map(({ block }) => block);
}

/** Gives the first block of each heading or list. */
export function compareStructure({ stretches }: Layout, isJudged: (block: SourceBlock) => boolean): Flattened[] {
  const found = new Map<unknown, Flattened>();
  for (const stretch of stretches.values()) {
    for (const role of ['heading', 'list'] as const) {
      for (const block of flattenedIn(stretch, role).filter(isJudged))
        if (!found.has(block.roles[role])) found.set(block.roles[role], { block, role });
    }
  }
  return [...found.values()];
}
