// A page's `.ax.md`, from a plan.
import { baseUrl } from '../ames/head';
import type { MediaItem } from '../ames/manifest';
import { withoutQuery } from '../ames/urls';
import { LIMITS } from '../parse/limits';
import type { ParsedPage } from '../parse/page';
import { resolveZone } from '../resolve/cascade';
import { type Caution, describeEmptiness, describeLosses, TOO_LARGE } from './cautions';
import { type PageReading, selectedBy } from './content-zone';
import { type ManifestPlan, writeManifest } from './manifest';
import { type Omission, translateBody } from './markdown/body';
import { type MediaReference, MediaWriter } from './markdown/media';

export interface WrittenDocument {
  markdown: string;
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

export const LEAD_IMAGE_ID = 'lead-image';

export function guessImageType(url: string | undefined): MediaItem['type'] {
  return /\.svg(?:\?|$)/i.test(url ?? '') ? 'illustration' : 'photo';
}

export function writeDocument(
  page: ParsedPage,
  plan: DocumentPlan,
  { content, letters }: PageReading,
): WrittenDocument {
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

  let body = translateWith(image ? new Map([[image.url, { id: LEAD_IMAGE_ID, alt: image.alt }]]) : declaredMedia);
  const alt = image ? body.used.get(image.url) : undefined;
  // An item needs alt text, and none is invented.
  if (alt === '') body = translateWith(declaredMedia);
  const media =
    image && imageType && alt ? [{ id: LEAD_IMAGE_ID, url: image.url, type: imageType, alt_text: alt }] : [];
  const inContent = selectedBy(outline.containers, (zone) => plan.contentZones.includes(zones[zone]?.name ?? ''));
  const markdown = `${writeManifest({ ...plan, media })}\n${body.markdown}`;
  // A character is at most three bytes.
  if (markdown.length * 3 > LIMITS.exchange && new TextEncoder().encode(markdown).length > LIMITS.exchange)
    return { markdown: writeManifest({ ...plan, media: [] }), omissions: [], cautions: [TOO_LARGE] };
  return {
    markdown,
    omissions: body.omissions,
    cautions: [...describeEmptiness(page, letters, inContent), ...describeLosses(content.losses, inContent)],
  };
}
