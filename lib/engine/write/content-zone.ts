// Which zone holds a page's substance, for a publisher who has not said.

import { NO_ZONE, walk } from '../ames/containers';
import type { Container } from '../ames/outline';
import type { Content } from '../content/content';
import { readContent } from '../content/read';
import type { HtmlNode } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { itemAt } from '../text/lists';

const USUAL_NAMES = ['content', 'article', 'main'];
const SIDE_TAGS: ReadonlySet<string> = new Set(['nav', 'aside', 'footer', 'dialog', 'form']);
const SIDE_NAME = /(?:^|[\s_-])(?:comments?|replies|related|footer|cookies?|consent)(?:[\s_-]|$)/i;
const SIDE_WEIGHT = 0.05;
const MOST = 0.6;

export interface PageContent {
  content: Content;
  letters: number[];
}

export function readPage(page: ParsedPage, omitted: HtmlNode[]): PageContent {
  const content = readContent(page, omitted);
  return { content, letters: lettersByZone(content, page.outline.containers.length) };
}

/** The letters that each zone holds itself, with an image for a word. The last count is of those outside every zone. */
function lettersByZone(content: Content, zones: number): number[] {
  const letters = new Array<number>(zones + 1).fill(0);
  let leftOut: HtmlNode | null = null;
  const add = (zone: number, count: number): void => {
    const at = zone === NO_ZONE ? zones : zone;
    if (!leftOut) letters[at] = itemAt(letters, at) + count;
  };
  walk(content.document, content.tree, {
    enter(node, tag, zone): void {
      if (!leftOut && (tag === 'head' || content.isLeftOut(node))) leftOut = node;
      if (tag === 'img' || content.of(node)?.formula) add(zone, 10);
    },
    leave(node): void {
      if (node === leftOut) leftOut = null;
    },
    text: (_node, text, zone) => add(zone, text.trim().length),
  });
  return letters;
}

export const isAside = ({ tag, id, classes, name }: Container): boolean =>
  SIDE_TAGS.has(tag) || (tag !== 'main' && SIDE_NAME.test(`${id} ${name} ${classes}`));

/** Each zone's letters with those inside it, where navigation and comments count for little. */
function weightsOf(containers: Container[], letters: number[]): number[] {
  const weights = [...letters];
  for (let zone = containers.length - 1; zone >= 0; zone--) {
    const container = itemAt(containers, zone);
    if (isAside(container)) weights[zone] = itemAt(weights, zone) * SIDE_WEIGHT;
    if (container.parent !== NO_ZONE)
      weights[container.parent] = itemAt(weights, container.parent) + itemAt(weights, zone);
  }
  return weights;
}

/** The zones from the outermost inwards, for as long as one holds most of the text around it. */
function spineOf(containers: Container[], weights: number[]): number[] {
  const heaviest = new Map<number, number>();
  for (const [zone, { parent }] of containers.entries()) {
    const rival = heaviest.get(parent);
    if (rival === undefined || itemAt(weights, zone) > itemAt(weights, rival)) heaviest.set(parent, zone);
  }
  const spine: number[] = [];
  for (let zone = heaviest.get(NO_ZONE); zone !== undefined; zone = heaviest.get(zone)) {
    const around = spine.at(-1);
    if (around !== undefined && itemAt(weights, zone) < itemAt(weights, around) * MOST) break;
    spine.push(zone);
  }
  return spine;
}

/** The zone most likely to be the page's substance, or -1 where it has no container. */
export function suggestContentZone(containers: Container[], letters: number[]): number {
  const weights = weightsOf(containers, letters);
  const spine = spineOf(containers, weights);
  if (!spine.length) return NO_ZONE;
  const enough = itemAt(weights, itemAt(spine, 0)) * 0.25;
  for (const usual of USUAL_NAMES) {
    const named = containers.flatMap(({ name }, zone) => (name === usual ? zone : []));
    const found = named.length === 1 ? named[0] : spine.find((zone) => containers[zone]?.name === usual);
    if (found !== undefined && itemAt(weights, found) >= enough) return found;
  }
  return spine.findLast((zone) => itemAt(weights, zone) >= enough * 2) ?? NO_ZONE;
}

/** The zones that `content.zone` selects by these names, and all inside them. */
export function selectedBy(
  containers: Container[],
  isSelected: (container: Container, zone: number) => boolean,
): boolean[] {
  const within: boolean[] = [];
  for (const [zone, container] of containers.entries())
    within.push(isSelected(container, zone) || within[container.parent] === true);
  return within;
}
