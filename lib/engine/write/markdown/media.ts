import { MEDIA_SCHEME } from '../../ames/manifest';
import { isWebUrl, parseUrl } from '../../ames/urls';
import { isPixel, mediaAddresses } from '../../parse/addresses';
import { attribute, type HtmlNode } from '../../parse/html';
import { collapseSpace } from '../../text/strings';
import { escapeText, escapeUrl } from './escape';

function sourceUrl(node: HtmlNode, base: string): string | null {
  for (const written of mediaAddresses(node)) {
    const url = parseUrl(written, base)?.href;
    if (url && isWebUrl(url)) return url;
  }
  return null;
}

export interface MediaReference {
  id: string;
  /** Empty where the manifest is to take the image's own alt text. */
  alt: string;
}

/** Writes images and declared media, and notes which declared items the body has referred to. */
export class MediaWriter {
  /** The alt text of each item that was referred to, by URL. */
  readonly used = new Map<string, string>();

  constructor(
    private readonly declared: ReadonlyMap<string, MediaReference>,
    private readonly base: string,
  ) {}

  /** A reserved zone's alt text is not noted: the manifest is under the page's permissions. */
  markdownFor(node: HtmlNode, tag: string, inTable: boolean, isReserved: boolean): string | null {
    const url = sourceUrl(node, this.base);
    if (!url) return null;
    const item = this.declared.get(url);
    const alt = collapseSpace(attribute(node, 'alt') ?? '') || collapseSpace(item?.alt ?? '');
    if (item && !this.used.get(url)) this.used.set(url, isReserved ? '' : alt);
    if (item ? !alt : tag !== 'img' || isPixel(node)) return null;
    return `![${escapeText(alt, inTable)}](${escapeUrl(item ? MEDIA_SCHEME + item.id : url)})`;
  }

  /** A declared item may not appear as a raw URL, so where the page's own text spells one out, it is kept as text. */
  readonly escape = (text: string, inTable: boolean): string => {
    const escaped = escapeText(text, inTable);
    const spellsOne =
      this.declared.size > 0 &&
      text
        .match(/https?:\/\/\S+/g)
        ?.some((url) => this.declared.has(parseUrl(url.replace(/[.,;:!?)"']+$/, ''))?.href ?? ''));
    return spellsOne ? escaped.replaceAll('://', '\\://') : escaped;
  };
}
