import { MEDIA_SCHEME } from '../../ames/manifest';
import { isWebUrl, parseUrl } from '../../ames/urls';
import { isPixel, mediaAddresses } from '../../content/addresses';
import { attribute, type HtmlNode } from '../../parse/html';
import { collapseSpace } from '../../text/strings';
import { escapeText, escapeUrl } from './escape';

function sourceUrls(node: HtmlNode, base: string): string[] {
  return mediaAddresses(node)
    .flatMap((written) => parseUrl(written, base)?.href ?? [])
    .filter(isWebUrl);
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
  image(node: HtmlNode, inTable: boolean, isReserved: boolean): string | null {
    const urls = sourceUrls(node, this.base);
    const url = urls.find((candidate) => this.declared.has(candidate)) ?? urls[0];
    if (!url) return null;
    const item = this.declared.get(url);
    const alt = collapseSpace(attribute(node, 'alt') ?? '') || collapseSpace(item?.alt ?? '');
    if (item && !this.used.get(url)) this.used.set(url, isReserved ? '' : alt);
    if (item ? !alt : isPixel(node)) return null;
    return `![${escapeText(alt, inTable)}](${escapeUrl(item ? MEDIA_SCHEME + item.id : url)})`;
  }

  /** What a player's link points to: its id where the manifest declares the file. */
  player(url: string): string {
    const item = this.declared.get(url);
    return item ? MEDIA_SCHEME + item.id : url;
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
