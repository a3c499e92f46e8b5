import { baseUrl } from '../ames/head';
import type { MediaItem } from '../ames/manifest';
import { readPageDeclaration } from '../ames/page-declaration';
import { NOTHING_GRANTED } from '../ames/policy';
import { hostOf, isWebUrl, withoutQuery } from '../ames/urls';
import { readStatement } from '../ames/values';
import { type ParsedPage, parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { resolveZone } from '../resolve/cascade';
import { countOf } from '../words/phrases';
import { suggestContentZone } from './content-zone';
import { type ManifestPlan, writeManifest } from './manifest';
import { type Omission, translateBody } from './markdown/body';
import { type MediaReference, MediaWriter } from './markdown/media';
import { readMetadata } from './metadata';

export interface Translation {
  markdown: string;
  /** What was left out because it would have come under a wider marker. Wrap it in a container of its own. */
  omissions: Omission[];
}

export interface DocumentPlan extends Omit<ManifestPlan, 'media'> {
  url: string;
  withBody: boolean;
  /** The items that `handWritten` declares, by URL. */
  declaredMedia: Map<string, MediaReference>;
  /** The type to declare the page's own image as, or null to leave it an ordinary image. */
  imageType: MediaItem['type'] | null;
}

const IMAGE_ID = 'lead-image';

export function guessImageType(url: string | undefined): MediaItem['type'] {
  return /\.svg(?:\?|$)/i.test(url ?? '') ? 'illustration' : 'photo';
}

export function writeDocument(page: ParsedPage, plan: DocumentPlan): Translation {
  if (!plan.withBody) return { markdown: writeManifest({ ...plan, media: [] }), omissions: [] };
  const { outline, document } = page;
  const { stated, imageType, declaredMedia } = plan;
  const image = imageType && !declaredMedia.size ? plan.metadata.image : null;
  // A link such as `#top` would carry the query of the address that was visited into a public file.
  const { canonical } = plan.metadata;
  const base = baseUrl(
    outline,
    withoutQuery(canonical) === withoutQuery(plan.url) ? canonical : withoutQuery(plan.url),
  );
  const zones = outline.containers.map((container) => ({
    name: container.name,
    policy: resolveZone(container, { ...stated, layer: 'page' }).policy,
  }));
  const translateWith = (
    declared: Map<string, MediaReference>,
  ): ReturnType<typeof translateBody> & { used: Map<string, string> } => {
    const media = new MediaWriter(declared, base);
    return { ...translateBody({ document, base, page: stated.policy, zones, media }), used: media.used };
  };

  let body = translateWith(image ? new Map([[image.url, { id: IMAGE_ID, alt: image.alt }]]) : declaredMedia);
  const alt = image ? body.used.get(image.url) : undefined;
  // An item needs alt text, and none is invented.
  if (alt === '') body = translateWith(declaredMedia);
  const media = image && imageType && alt ? [{ id: IMAGE_ID, url: image.url, type: imageType, alt_text: alt }] : [];
  return { markdown: `${writeManifest({ ...plan, media })}\n${body.markdown}`, omissions: body.omissions };
}

export interface TranslateOptions {
  url: string;
  /** Defaults to the name in the page's metadata, or else its host. */
  publisher?: string;
  /** Used when the page declares none: a tuple, `custom` or `custom URL`. Defaults to nothing granted. */
  policy?: string;
  /** The page's `Content-Type`. `application/xhtml+xml` is read as XML, and must be well formed. */
  contentType?: string;
}

/** The `.ax.md` for a page's served HTML. */
export function translate(
  html: string,
  { url, publisher, policy = NOTHING_GRANTED, contentType }: TranslateOptions,
): Translation & { warnings: string[] } {
  if (!isWebUrl(url)) throw new TypeError('`url` must be an absolute http(s) URL.');
  const page = parsePage(html.replace(/^\uFEFF/, ''), false, syntaxOf(contentType));
  const declaration = readPageDeclaration(page.outline);
  const stated = declaration.stated ?? readStatement(policy);
  if (!stated)
    throw new TypeError('`policy` must be a tuple such as 1/1/0/0, `custom`, or `custom` and an absolute URL.');
  const metadata = readMetadata(page, url);
  const translation = writeDocument(page, {
    url,
    metadata,
    stated,
    publisher: publisher?.trim() || (metadata.publisher ?? hostOf(url)),
    contentZones: [page.outline.containers[suggestContentZone(page)]?.name ?? 'main'],
    dynamicDom: false,
    withBody: true,
    handWritten: '',
    declaredMedia: new Map(),
    imageType: guessImageType(metadata.image?.url),
  });
  const voidOverrides = page.outline.containers.filter(
    (container) => resolveZone(container, { ...stated, layer: 'page' }).voided,
  ).length;
  const warnings = [
    ...(declaration.state === 'void'
      ? [`The page’s ames-policy tag is void, so ${stated.policy} was written instead.`]
      : []),
    ...(voidOverrides ? [`${countOf(voidOverrides, 'void override')} gave way to the page’s ${stated.policy}.`] : []),
  ];
  return { ...translation, warnings };
}
