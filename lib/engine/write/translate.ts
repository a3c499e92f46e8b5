import { baseUrl } from '../ames/head';
import type { MediaItem } from '../ames/manifest';
import { readPageDeclaration } from '../ames/page-declaration';
import { NOTHING_GRANTED } from '../ames/policy';
import { hostOf, isWebUrl, withoutQuery } from '../ames/urls';
import { readStatement } from '../ames/values';
import { readContent } from '../content/read';
import { type ParsedPage, parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { resolveZone } from '../resolve/cascade';
import { toText } from '../words/message';
import { type Caution, describeEmptiness, describeLosses, describePolicies, describeSelection } from './cautions';
import { lettersByZone, nameForContent, selectedBy, suggestContentZone } from './content-zone';
import { type ManifestPlan, writeManifest } from './manifest';
import { type Omission, translateBody } from './markdown/body';
import { type MediaReference, MediaWriter } from './markdown/media';
import { readMetadata } from './metadata';
import { findPaywall } from './paywall';

export interface Translation {
  markdown: string;
  /** What was left out because it would have fallen under a marker that permits more. Wrap it in a container of its own. */
  omissions: Omission[];
  cautions: Caution[];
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

export function writeDocument(page: ParsedPage, plan: DocumentPlan, content = readContent(page.document)): Translation {
  if (!plan.withBody) return { markdown: writeManifest({ ...plan, media: [] }), omissions: [], cautions: [] };
  const { outline } = page;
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
    return { ...translateBody({ content, base, page: stated.policy, zones, media }), used: media.used };
  };

  let body = translateWith(image ? new Map([[image.url, { id: IMAGE_ID, alt: image.alt }]]) : declaredMedia);
  const alt = image ? body.used.get(image.url) : undefined;
  // An item needs alt text, and none is invented.
  if (alt === '') body = translateWith(declaredMedia);
  const media = image && imageType && alt ? [{ id: IMAGE_ID, url: image.url, type: imageType, alt_text: alt }] : [];
  const inContent = selectedBy(outline.containers, (zone) => plan.contentZones.includes(zones[zone]?.name ?? ''));
  return {
    markdown: `${writeManifest({ ...plan, media })}\n${body.markdown}`,
    omissions: body.omissions,
    cautions: [
      ...describeEmptiness(page, lettersByZone(content, zones.length), inContent),
      ...describeLosses([...content.losses, ...body.losses], inContent),
    ],
  };
}

export interface TranslateOptions {
  url: string;
  /** Defaults to the name in the page's metadata, or else its host. */
  publisher?: string;
  /** Used when the page declares none: a tuple, `custom` or `custom URL`. Defaults to nothing granted. */
  policy?: string;
  /** The page's `Content-Type`. `application/xhtml+xml` is read as XML, and must be well formed. */
  contentType?: string;
  /** Translates a page that says `isAccessibleForFree: false`, which otherwise gets a manifest alone. */
  includePaywalled?: boolean;
}

/** The `.ax.md` for a page's served HTML. */
export function translate(
  html: string,
  { url, publisher, policy = NOTHING_GRANTED, contentType, includePaywalled = false }: TranslateOptions,
): Omit<Translation, 'cautions'> & { warnings: string[] } {
  if (!isWebUrl(url)) throw new TypeError('`url` must be an absolute http(s) URL.');
  const page = parsePage(html.replace(/^\uFEFF/, ''), false, syntaxOf(contentType));
  const declaration = readPageDeclaration(page.outline);
  const stated = declaration.stated ?? readStatement(policy);
  if (!stated)
    throw new TypeError('`policy` must be a tuple such as 1/1/0/0, `custom`, or `custom` and an absolute URL.');
  const metadata = readMetadata(page, url);
  const { containers } = page.outline;
  const content = readContent(page.document);
  const letters = lettersByZone(content, containers.length);
  const zone = suggestContentZone(containers, letters);
  const name = nameForContent(containers, letters, zone);
  const paywall = includePaywalled ? null : findPaywall(page, page.nodes[containers[zone]?.node ?? -1]);
  const withBody = paywall !== 'page';
  if (paywall && paywall !== 'page') content.treat(paywall, { presence: 'furniture' });
  const plan: DocumentPlan = {
    url,
    metadata,
    stated,
    publisher: publisher?.trim() || (metadata.publisher ?? hostOf(url)),
    contentZones: name === null ? [] : [name],
    dynamicDom: false,
    withBody,
    handWritten: '',
    declaredMedia: new Map(),
    imageType: guessImageType(metadata.image?.url),
  };
  const { markdown, omissions, cautions } = writeDocument(page, plan, content);
  const all = [...describePolicies(page, stated), ...describeSelection(containers, name, zone), ...cautions];
  const warnings = all.map(({ message }) => toText(message));
  if (paywall) warnings.unshift('The page is not free to read, so its text is left out. `includePaywalled` adds it.');
  if (declaration.state === 'void')
    warnings.unshift(`The page’s policy tag is invalid, so ${stated.policy} was written instead.`);
  return { markdown, omissions, warnings };
}
