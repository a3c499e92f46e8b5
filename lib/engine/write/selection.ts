// What a page's settings select on it.

import { isTuple, stricterOf, type Tuple } from '../ames/policy';
import { ancestors } from '../content/nearby';
import { HEADING_TAGS } from '../parse/elements';
import type { HtmlElement, HtmlNode } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { selectEach, selectorsIn } from '../parse/select';
import type { ZoneEntry } from './config';
import type { Settings } from './settings';

export interface Selection {
  /** By selector: each list, and each selector of a zone's or an omission's list. */
  found: Map<string, HtmlElement[]>;
  names: Map<number, string>;
  policies: Map<number, Tuple>;
  /** The zones that may not permit more than the one around them, each with the selector that gives it a policy. */
  bounded: Map<number, string>;
  content: Set<number>;
  /** Elements that a zone rule selects, but that can have no name or policy. */
  strays: { entry: ZoneEntry; node: HtmlElement }[];
  /** Selectors of `omit` that match only a heading, and so miss the text under it. */
  bareHeadings: { select: string; node: HtmlElement }[];
}

/** A selector that names the heading's tag means the heading itself. */
function bareHeadingsOf(selectors: string[], found: Selection['found']): Selection['bareHeadings'] {
  const omitted = new Set(selectors.flatMap((select) => found.get(select) ?? []));
  return selectors.flatMap((select) => {
    const nodes = found.get(select) ?? [];
    const namesTag = /(?:^|[\s>+~(,])h[1-6](?![\w-])/i.test(select);
    if (namesTag || !nodes.every(({ tagName }) => HEADING_TAGS.has(tagName))) return [];
    const node = nodes.find((heading) => !ancestors(heading).some((above) => omitted.has(above)));
    return node ? { select, node } : [];
  });
}

export function select(page: ParsedPage, { zones, content, omit }: Settings): Selection {
  const lists = [...zones.map((entry) => entry.select), ...omit];
  const found = selectEach(page.elements, [...lists, ...lists.flatMap(selectorsIn), ...(content ? [content] : [])]);
  const zoneOf = new Map<HtmlNode | undefined, number>(
    found.size ? page.outline.containers.map(({ node }, zone) => [page.nodes[node], zone]) : [],
  );
  const selection: Selection = {
    found,
    names: new Map(),
    policies: new Map(),
    bounded: new Map(),
    content: new Set(),
    strays: [],
    bareHeadings: bareHeadingsOf(omit.flatMap(selectorsIn), found),
  };
  for (const entry of zones) {
    for (const node of found.get(entry.select) ?? []) {
      const zone = zoneOf.get(node);
      if (zone === undefined) {
        selection.strays.push({ entry, node });
        continue;
      }
      if (entry.name) selection.names.set(zone, entry.name);
      if (entry.policy && !entry.widen) selection.bounded.set(zone, entry.select);
      if (isTuple(entry.policy))
        selection.policies.set(zone, stricterOf(entry.policy, selection.policies.get(zone) ?? entry.policy));
    }
  }
  for (const node of found.get(content ?? '') ?? []) {
    const zone = zoneOf.get([node, ...ancestors(node)].find((element) => zoneOf.has(element)));
    if (zone !== undefined) selection.content.add(zone);
  }
  return selection;
}
