// What a page marks `isAccessibleForFree: false`.
import { ancestors } from '../content/nearby';
import { attribute, type HtmlNode } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { isRecord } from '../parse/yaml';
import { linkedData } from './metadata';

/** The whole page, the one element that holds the main content, or nothing. */
export type Paywall = 'page' | HtmlNode | null;

const isFalse = (value: unknown): boolean =>
  value === false || (typeof value === 'string' && /^(?:https?:\/\/schema\.org\/)?false$/i.test(value.trim()));

/** JSON-LD speaks of the page. Microdata speaks of the element around it, which may or may not hold the content. */
export function findPaywall(page: ParsedPage, content: HtmlNode | undefined): Paywall {
  const things = linkedData(page).flatMap((thing) => [thing, thing.hasPart].flat());
  if (things.some((thing) => isRecord(thing) && isFalse(thing.isAccessibleForFree))) return 'page';

  const marks = page.outline.metas.filter(
    ({ name, property, content }) => [name, property].includes('isaccessibleforfree') && isFalse(content),
  );
  const mark = marks[0] && page.nodes[marks[0].node];
  if (!mark) return null;
  const item = ancestors(mark).find((element) => attribute(element, 'itemscope') !== null);
  if (marks.length > 1 || !item || !content) return 'page';
  return item === content || ancestors(content).includes(item) ? item : 'page';
}
