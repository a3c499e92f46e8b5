import { countOf, listOf } from '../words/phrases';
import type { Edit } from './edits';

/** Such as "Name a zone: 2 tags". */
export function summariseEdits(edits: Edit[]): string[] {
  const counts = new Map<string, number>();
  for (const { reason, places } of edits) counts.set(reason, (counts.get(reason) ?? 0) + places.length);
  return [...counts].map(([reason, count]) => `${reason}: ${countOf(count, 'place')}`);
}

export function editsAsText(edits: Edit[]): string {
  const entries = edits.map(({ reason, before, after, places }) => {
    const where = listOf(places.map(({ line, column }) => `${line}:${column}`));
    return [`${reason}, at ${where}`, before && `- ${before}`, after && `+ ${after}`].filter(Boolean).join('\n');
  });
  return entries.join('\n\n');
}
