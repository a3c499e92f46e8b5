// A translation with its markers taken out, and only some of what follows them kept.

import { MEDIA_SCHEME } from '../ames/manifest';
import type { Body } from '../parse/body-parts';
import type { ExchangeDocument } from '../parse/exchange';
import { MARKER_PREFIX, type Marker } from '../parse/marker';
import type { Span } from '../text/lines';
import { escapeUrl } from '../write/markdown/escape';

const OWN_PREFIX = new RegExp(`(?<=^|[\\r\\n])${MARKER_PREFIX}$`);
const MAX_PREFIX = 200;

interface Stretch {
  /** The marks of the lists and quotes that its marker is in. */
  prefix: string;
  span: Span;
}

function stretchesOf(source: string, markers: Marker[]): Stretch[] {
  const prefixes = markers.map(
    ({ start }) => OWN_PREFIX.exec(source.slice(Math.max(0, start - MAX_PREFIX), start))?.[0] ?? '',
  );
  return markers.map(({ end }, index) => {
    const next = markers[index + 1];
    const until = next ? next.start - (prefixes[index + 1]?.length ?? 0) : source.length;
    return { prefix: prefixes[index] ?? '', span: { start: end, end: Math.max(end, until) } };
  });
}

/** `holes` are in order. */
function textOf(source: string, { start, end }: Span, holes: Span[]): string {
  let text = '';
  let at = start;
  for (const hole of holes) {
    text += source.slice(at, Math.max(at, hole.start));
    at = Math.max(at, Math.min(hole.end, end));
  }
  return (text + source.slice(at, end)).replace(/\r\n?/g, '\n');
}

export interface Cut {
  keeps(marker: number): boolean;
  /** Blocks to leave out all the same. */
  holes: Body['blocks'];
}

export function cutTranslation(
  { source, manifest }: ExchangeDocument,
  markers: Marker[],
  { keeps, holes }: Cut,
): string {
  const holesUnder = new Map<number, Span[]>();
  for (const hole of holes) if (!holesUnder.get(hole.marker)?.push(hole)) holesUnder.set(hole.marker, [hole]);
  const parts: string[] = [];
  /** The bullet of an item that has had only markers so far. */
  let bullet = '';
  for (const [index, { prefix, span }] of stretchesOf(source, markers).entries()) {
    if (/[^\s>]/.test(prefix) || prefix.length < bullet.length) bullet = /[^\s>]/.test(prefix) ? prefix : '';
    const after = textOf(source, span, holesUnder.get(index) ?? []);
    const text = after.replace(/^(?:[ \t>]*\n)+/, '');
    if (!keeps(index) || !/[^\s>]/.test(text)) continue;
    const isInItem = bullet && !/[^\s>]/.test(text.slice(0, bullet.length));
    // A marker parted this text from the one before it, and a blank line must now.
    const isParted = /(?:^|\n)[ \t>]*\n$/.test(parts.at(-1)?.slice(-MAX_PREFIX) ?? '');
    if (parts.length && !isParted && !isInItem) parts.push(`${prefix.trimEnd()}\n`);
    parts.push(isInItem ? bullet + text.slice(bullet.length) : text);
    bullet = '';
  }
  const urls = new Map(manifest?.media.map(({ id, url }) => [MEDIA_SCHEME + id, url]));
  return parts
    .join('')
    .replace(/(?<=\]\()ames-media:[^\s)]+/g, (reference) => escapeUrl(urls.get(reference) ?? reference));
}
