import { baseUrl } from '../ames/head';
import { MEDIA_SCHEME } from '../ames/manifest';
import { isAbsoluteUrl, parseUrl, productionUrl } from '../ames/urls';
import type { BodyLink } from '../parse/body-parts';
import type { ComparedBody } from '../resolve/deployment';
import { from, say } from '../words/message';
import type { Rule } from './rule';
import { closest } from './suggest';

function mediaId(url: string): string | null {
  return url.toLowerCase().startsWith(MEDIA_SCHEME) ? url.slice(MEDIA_SCHEME.length) : null;
}

/** In raw HTML, a link's place is that of its whole tag. */
const isSpelledAt = (source: string, { start, end, url }: BodyLink): boolean => source.slice(start, end) === url;

const normalised = (url: string): string => parseUrl(url)?.href ?? url;

export const bodyRules: Rule<ComparedBody>[] = [
  {
    id: 'url-relative',
    title: 'A link or image does not have a full address',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check({ body, page, parity, url: pageUrl, staging, source }) {
      const base = productionUrl(baseUrl(page.outline, pageUrl), staging);
      for (const at of body.links) {
        const { url, kind, marker } = at;
        if (isAbsoluteUrl(url.replace(/\s/g, '%20'))) continue;
        yield {
          message: say`The ${kind === 'image' ? 'image' : 'link'} ${from.exchange.url(url)} is not a full address, so it breaks once an agent takes the file elsewhere.`,
          fix: say`Write the full address.`,
          replacement: isSpelledAt(source, at) ? parseUrl(url, base)?.href : undefined,
          replacementFrom: ['exchange', 'page'],
          at,
          zone: parity.zoneOf[marker],
        };
      }
    },
  },
  {
    id: 'media-undeclared',
    title: 'The translation uses media that the manifest does not list',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ body, parity, manifest }) {
      if (!manifest) return;
      const ids = new Set(manifest.media.map(({ id }) => id));
      const candidates = [...ids].slice(0, 50);
      for (const link of body.links) {
        const id = mediaId(link.url);
        if (id === null || ids.has(id)) continue;
        const meant = closest(id, candidates);
        yield {
          message: say`No item under {media} in the manifest has the id ${from.exchange.name(id)}.`,
          fix: meant
            ? say`Did you mean ${from.exchange.name(meant)}?`
            : say`List the item under {media}, or use the image’s full address.`,
          at: link,
          zone: parity.zoneOf[link.marker],
        };
      }
    },
  },
  {
    id: 'media-by-url',
    title: 'Listed media is used by its address, not its id',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ body, parity, manifest, source }) {
      const idOfUrl = new Map(manifest?.media.flatMap(({ id, url }) => (url ? [[normalised(url), id] as const] : [])));
      if (!idOfUrl.size) return;
      for (const link of body.links) {
        const id = link.kind === 'link' ? undefined : idOfUrl.get(normalised(link.url));
        if (id === undefined) continue;
        yield {
          message: say`The manifest lists ${from.exchange.name(id)} under {media}, but the translation has it as ${link.kind === 'image' ? 'an ordinary image' : 'a bare address'}.`,
          fix: say`Use the item’s id in place of its address.`,
          replacement: link.kind === 'image' && isSpelledAt(source, link) ? `${MEDIA_SCHEME}${id}` : undefined,
          replacementFrom: ['exchange'],
          at: link,
          zone: parity.zoneOf[link.marker],
        };
      }
    },
  },
  {
    id: 'media-unused',
    title: 'Listed media is never used',
    severity: 'note',
    section: '3.6',
    file: 'exchange',
    *check({ body, manifest }) {
      if (!manifest?.media.length) return;
      const used = new Set(body.links.map((link) => mediaId(link.url) ?? normalised(link.url)));
      for (const { id, url, index } of manifest.media) {
        if (used.has(id) || (url && used.has(normalised(url)))) continue;
        yield {
          message: say`The translation never uses the media item ${from.exchange.name(id)}, so agents cannot tell where it belongs.`,
          fix: say`Put ${from.exchange.value(`![description](${MEDIA_SCHEME}${id})`)} where the page has it.`,
          at: manifest.yaml.valueSpan(['media', index, 'id']),
        };
      }
    },
  },
];
