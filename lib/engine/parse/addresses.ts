// The one reading of a link's and an image's address, which the translator writes and the validator expects.
import { isAbsoluteUrl, parseUrl } from '../ames/urls';
import { attribute, childElements, type HtmlNode } from './html';

/** A lazy-loaded image keeps a placeholder in `src`, so these come first. */
const SOURCE_ATTRIBUTES = [
  'data-src',
  'data-lazy-src',
  'data-original',
  'src',
  'data-srcset',
  'data-lazy-srcset',
  'srcset',
];
const LINK_SCHEMES = /^(?:https?|mailto|tel|sms|ftp):/;
const MAX_PICTURE_SOURCES = 20;

/** Null for an address that runs code or cannot be resolved. */
export function linkUrl(href: string | null, base: string): string | null {
  const url = href === null ? undefined : parseUrl(href, base)?.href;
  return url && LINK_SCHEMES.test(url) && isAbsoluteUrl(url.replaceAll(' ', '%20')) ? url : null;
}

/** An address runs to the next space, and its size to the next comma. */
function srcsetAddresses(srcset: string): string[] {
  return Array.from(srcset.matchAll(/([^\s,]\S*)(?:(?<!,)\s[^,]*)?/g), ([, url = '']) => url.replace(/,$/, ''));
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
