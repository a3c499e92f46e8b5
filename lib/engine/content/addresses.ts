// The one reading of a link's and an image's address, which the translator writes and the validator expects.
import { parseSrcset, type SrcSetDefinition } from 'srcset';
import { parseUrl } from '../ames/urls';
import { attribute, childElements, type HtmlNode } from '../parse/html';

/** A lazy-loaded image keeps a placeholder in its own attributes, and a `srcset` has the largest copy. */
const SOURCE_ATTRIBUTES = [
  'data-srcset',
  'data-lazy-srcset',
  'data-src',
  'data-lazy-src',
  'data-original',
  'srcset',
  'src',
];
const LINK_SCHEMES = /^(?:https?|mailto|tel|sms|ftp):/;
const MAX_PICTURE_SOURCES = 20;

/** Null for an address that runs code or cannot be resolved. */
export function linkUrl(href: string | null, base: string): string | null {
  const url = href === null ? undefined : parseUrl(href, base)?.href;
  return url && LINK_SCHEMES.test(url) ? url : null;
}

export const isFetched = (url: string): boolean => !/^(?!https?:)[a-z][a-z\d+.-]*:/i.test(url);

/** The largest first. */
function srcsetAddresses(srcset: string): string[] {
  const sizeOf = ({ width, density }: SrcSetDefinition): number => width ?? density ?? 1;
  return parseSrcset(srcset)
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .map(({ url }) => url);
}

function ownAddresses(node: HtmlNode): string[] {
  return SOURCE_ATTRIBUTES.flatMap((name) => {
    const value = attribute(node, name)?.trim();
    if (!value) return [];
    return name.endsWith('srcset') ? srcsetAddresses(value) : value;
  });
}

/** Every address of an image or a player, as written, the best first. */
export function mediaAddresses(node: HtmlNode): string[] {
  const parent = 'parentNode' in node ? node.parentNode : null;
  const inPicture = node.nodeName === 'img' && parent?.nodeName === 'picture' && parent.childNodes.length < 100;
  const sources = inPicture ? childElements(parent, 'source').slice(0, MAX_PICTURE_SOURCES) : [];
  return [node, ...sources].flatMap(ownAddresses);
}

export function isPixel(node: HtmlNode): boolean {
  return ['width', 'height'].every((side) => ['0', '1'].includes(attribute(node, side) ?? ''));
}
