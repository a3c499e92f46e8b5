import { baseUrl } from '../ames/head';
import { MEDIA_SCHEME } from '../ames/manifest';
import { isAbsoluteUrl, liveUrl, parseUrl } from '../ames/urls';
import type { ComparedBody } from '../resolve/deployment';
import { code } from '../words/phrases';
import type { Rule } from './rule';
import { closest } from './suggest';

function mediaId(url: string): string | null {
  return url.toLowerCase().startsWith(MEDIA_SCHEME) ? url.slice(MEDIA_SCHEME.length) : null;
}

const normalised = (url: string): string => parseUrl(url)?.href ?? url;

export const bodyRules: Rule<ComparedBody>[] = [
  {
    id: 'url-relative',
    title: 'A link or image has a relative URL',
    severity: 'error',
    section: '4',
    file: 'exchange',
    *check({ body, page, parity, url: pageUrl, staging }) {
      const base = liveUrl(baseUrl(page.outline, pageUrl), staging);
      for (const at of body.links) {
        const { url, kind, marker } = at;
        if (isAbsoluteUrl(url.replace(/\s/g, '%20'))) continue;
        yield {
          message: `The ${kind === 'image' ? 'image' : 'link'} ${code(url)} is relative, so it breaks once the file is read elsewhere.`,
          fix: 'Write the absolute URL.',
          replacement: parseUrl(url, base)?.href,
          replacementFrom: ['exchange', 'page'],
          at,
          zone: parity.zoneOf[marker],
        };
      }
    },
  },
  {
    id: 'media-undeclared',
    title: 'The body refers to media that is not declared',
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
          message: `No item under \`media\` has the id ${code(id)}.`,
          fix: meant
            ? `Did you mean ${code(meant)}?`
            : 'Declare the item in the manifest, or use the image’s absolute URL.',
          at: link,
          zone: parity.zoneOf[link.marker],
        };
      }
    },
  },
  {
    id: 'media-by-url',
    title: 'Declared media is used by its URL',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ body, parity, manifest }) {
      const idOfUrl = new Map(manifest?.media.flatMap(({ id, url }) => (url ? [[normalised(url), id] as const] : [])));
      if (!idOfUrl.size) return;
      for (const link of body.links) {
        const id = link.kind === 'link' ? undefined : idOfUrl.get(normalised(link.url));
        if (id === undefined) continue;
        yield {
          message: `The declared item ${code(id)} appears as ${link.kind === 'image' ? 'an ordinary image' : 'a raw URL'}.`,
          fix: 'Refer to declared media only by its id.',
          replacement: `${MEDIA_SCHEME}${id}`,
          replacementFrom: ['exchange'],
          at: link,
          zone: parity.zoneOf[link.marker],
        };
      }
    },
  },
  {
    id: 'media-unused',
    title: 'Declared media is never referred to',
    severity: 'note',
    section: '3.6',
    file: 'exchange',
    *check({ body, manifest }) {
      if (!manifest?.media.length) return;
      const used = new Set(body.links.map((link) => mediaId(link.url) ?? normalised(link.url)));
      for (const { id, url, index } of manifest.media) {
        if (used.has(id) || (url && used.has(normalised(url)))) continue;
        yield {
          message: `The body never refers to ${code(id)}, so a reader cannot tell where it belongs.`,
          fix: `Put ${code(`![description](${MEDIA_SCHEME}${id})`)} where it appears on the page.`,
          at: manifest.yaml.valueSpan(['media', index, 'id']),
        };
      }
    },
  },
];
