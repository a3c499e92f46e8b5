import { NO_ZONE, walk } from '../ames/containers';
import { htmlTree } from '../parse/html';
import type { ParsedPage } from '../parse/page';

const USUAL_NAMES = ['article', 'content', 'main'];

/** The container with the most text in its own paragraphs. */
function wordiestZone({ document }: ParsedPage): number {
  const scores = new Map<number, number>();
  let paragraphs = 0;
  walk(document, htmlTree, {
    enter(_node, tag): void {
      if (tag === 'p') paragraphs++;
    },
    leave(_node, tag): void {
      if (tag === 'p') paragraphs--;
    },
    text: (_node, text, zone) =>
      void scores.set(zone, (scores.get(zone) ?? 0) + text.trim().length * (paragraphs ? 5 : 1)),
  });
  scores.delete(NO_ZONE);
  return [...scores].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}

/** The zone most likely to be the page's substance, or -1 where it has no container. */
export function suggestContentZone(page: ParsedPage): number {
  const { containers } = page.outline;
  const only = (name: string): number => {
    const index = containers.findIndex((container) => container.name === name);
    return index === containers.findLastIndex((container) => container.name === name) ? index : NO_ZONE;
  };
  if (!containers.length) return NO_ZONE;
  const usual = USUAL_NAMES.map(only).find((zone) => zone !== NO_ZONE);
  if (usual !== undefined) return usual;
  const wordiest = wordiestZone(page);
  let around = wordiest;
  while (around !== NO_ZONE && containers[around]?.tag !== 'article') around = containers[around]?.parent ?? NO_ZONE;
  return around === NO_ZONE ? wordiest : around;
}
