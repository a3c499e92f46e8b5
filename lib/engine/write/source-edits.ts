import { isZoneName, zoneName } from '../ames/containers';
import { isExchangePath, pointsAtAmes, policyTags, usageLinks } from '../ames/head';
import {
  intendedOverride,
  isTuple,
  NOTHING_GRANTED,
  type Stated,
  stricterOf,
  type Tuple,
  widenedUses,
} from '../ames/policy';
import { selfClosed } from '../ames/snippets';
import { childElements, isElement } from '../parse/html';
import { locate, type ParsedPage, selectorOf, spanOfElement, topElement } from '../parse/page';
import type { Span } from '../text/lines';
import type { ZoneChoice } from './draft';

/** One tag of the source to change. `after` is empty where the tag is to be removed. */
export interface SourceEdit {
  line: number;
  column: number;
  selector: string;
  before: string;
  after: string;
  reason: string;
}

export interface Patch extends Span {
  text: string;
  edit?: () => SourceEdit;
}

/** With `rewrite` null the element is removed, together with the end tag that it may have in XHTML. */
function tagPatch(
  page: ParsedPage,
  item: { node: number },
  reason: string,
  rewrite: ((tag: string) => string) | null,
): Patch[] {
  const span = locate(page, item);
  if (!span?.node || !isElement(span.node)) return [];
  const { node, start } = span;
  const end = rewrite ? span.end : (node.sourceCodeLocation?.endTag?.endOffset ?? span.end);
  const before = page.text.slice(start, end);
  const text = rewrite?.(before) ?? '';
  const { startLine: line = 1, startCol: column = 1 } = node.sourceCodeLocation ?? {};
  return [
    {
      start,
      end,
      text,
      edit: () => ({
        line,
        column,
        selector: selectorOf(node),
        before,
        after: text,
        reason,
      }),
    },
  ];
}

/** Sets attributes of a start tag, or removes those given as null. The others stay as they were written. */
function withAttributes(
  page: ParsedPage,
  item: { node: number },
  tag: string,
  values: Record<string, string | null>,
): string {
  const node = page.nodes[item.node];
  const location = node && isElement(node) ? node.sourceCodeLocation : null;
  const offset = location?.startOffset ?? 0;
  const spans = Object.keys(values)
    .flatMap((name) => location?.attrs?.[name] ?? [])
    .sort((a, b) => b.startOffset - a.startOffset);
  const bare = spans.reduce(
    (text, span) =>
      text.slice(0, span.startOffset - offset).trimEnd() +
      text.slice(span.endOffset - offset).replace(/^(?=[^\s>/])/, ' '),
    tag,
  );
  const added = Object.entries(values).map(([name, value]) => (value === null ? '' : ` ${name}="${value}"`));
  return bare.replace(/^<[^\s/>]+/, `$&${added.join('')}`);
}

export function zonePatches(page: ParsedPage, choices: (ZoneChoice | undefined)[], stated: Stated): Patch[] {
  const pageTuple = isTuple(stated.policy) ? stated.policy : NOTHING_GRANTED;
  const passedDown: (Tuple | null)[] = [];
  return page.outline.containers.flatMap((container, zone) => {
    const { label, override: written, parent } = container;
    const choice = choices[zone];
    const existing = intendedOverride(written);
    const own = choice ? choice.override : existing;
    // An override that was already there is passed down only as far as it reserves: more was never asked for.
    const isNew = own !== existing || !own || !widenedUses(stated.policy, own).length;
    const inherited = passedDown[parent] ?? null;
    passedDown.push(own ? (isNew ? own : stricterOf(own, pageTuple)) : inherited);

    const override = isTuple(stated.policy) ? (own ?? (inherited === stated.policy ? null : inherited)) : null;
    const repaired = label === null || isZoneName(label) ? label : container.name;
    const name = choice?.name ? zoneName('', choice.name) : repaired;
    const changes = {
      ...(name !== label && { 'data-ames': name }),
      ...(override !== written && { 'data-ames-policy': override }),
    };
    if (!Object.keys(changes).length) return [];
    let reason = 'Names the zone.';
    if (override !== written)
      reason = own ? 'Sets the zone’s override.' : 'Nothing inherits, so it repeats the override around it.';
    if (override !== written && !override) reason = 'Removes an override.';
    return tagPatch(page, container, reason, (tag) => withAttributes(page, container, tag, changes));
  });
}

/** The prefix that XHTML elements have on this page, with its colon. Nearly always none. */
function prefixOf(page: ParsedPage): string {
  const root = spanOfElement(childElements(page.document, 'html')[0]);
  return (root && /^<([^\s:>]+:)/.exec(page.text.slice(root.start, root.end))?.[1]) ?? '';
}

export function spelledFor(page: ParsedPage, tags: string[]): string[] {
  return page.syntax === 'html' ? tags : tags.map((tag) => `<${prefixOf(page)}${selfClosed(tag).slice(1)}`);
}

function headInsertion(page: ParsedPage, text: string): Patch {
  const head = topElement(page, 'head');
  const opener = spanOfElement(head) ?? spanOfElement(childElements(page.document, 'html')[0]);
  const at = opener?.end ?? /^\s*<!doctype[^>]*>/i.exec(page.text)?.[0].length ?? 0;
  if (page.syntax === 'html' || head?.sourceCodeLocation?.endTag) return { start: at, end: at, text };
  // XML implies no head, and `<head/>` can hold nothing.
  const name = `${prefixOf(page)}head`;
  return { start: spanOfElement(head)?.start ?? at, end: at, text: `<${name}>${text}</${name}>` };
}

/** Takes out the AMES tags that are there, and puts the new ones first in the head, on a line that exists. */
export function headPatches(page: ParsedPage, tags: string[], linkedUrl: (href: string) => boolean): Patch[] {
  const { outline } = page;
  const old = [
    ...policyTags(outline),
    ...usageLinks(outline).filter(({ href }) => pointsAtAmes(href)),
    ...outline.links.filter(
      ({ href, rels }) => rels.includes('alternate') && (isExchangePath(href) || linkedUrl(href)),
    ),
  ];
  const removals = [...new Set(old)].flatMap((item) => tagPatch(page, item, 'The new head tags replace it.', null));
  return [headInsertion(page, tags.join('')), ...removals];
}

export function applyPatches(text: string, patches: Patch[]): string {
  let at = 0;
  const parts = patches
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((patch) => {
      const kept = text.slice(at, patch.start);
      at = patch.end;
      return kept + patch.text;
    });
  return parts.join('') + text.slice(at);
}
