import * as z from 'zod/mini';
import { AMES_VERSION } from './policy';
import { isAbsoluteUrl, isWebUrl } from './urls';
import { isIsoDate, isLanguageTag, readCustom } from './values';

// Each message completes "FIELD must be …".

export const IMAGE_TYPES = ['diagram', 'photo', 'chart', 'illustration', 'screenshot'] as const;
export const MEDIA_TYPES = [...IMAGE_TYPES, 'video', 'audio', 'embed'] as const;
export const MEDIA_SCHEME = 'ames-media:';

function textThat(expected: string, test: (value: string) => boolean): z.ZodMiniString<string> {
  return z.string(expected).check(z.refine(test, expected));
}

function textUpTo(length: number): z.ZodMiniString<string> {
  return textThat(`text of at most ${length} characters`, (value) => [...value].length <= length);
}

function listUpTo(length: number, item: z.ZodMiniString<string>): z.ZodMiniArray<z.ZodMiniString<string>> {
  const expected = `a list of at most ${length} items`;
  return z.array(item, expected).check(z.refine((items) => items.length <= length, expected));
}

const BLOCK = 'a block of indented fields';
const FOUR_USES = 'a block with the four fields index, ephemeral, store and train';
const filled = textThat('text that is not blank', (value) => value.trim() !== '');
const url = textThat(
  'a full address, starting with https:// or http://',
  (value) => isAbsoluteUrl(value) && isWebUrl(value),
);
const date = textThat('a real date, written like "2026-03-18" or "2026-03-18T09:00:00Z"', isIsoDate);
const position = z.literal([0, 1], 'the number 1 (permitted) or 0 (not permitted)');

export const positionsSchema = z.strictObject(
  { index: position, ephemeral: position, store: position, train: position },
  `${FOUR_USES}, or "custom" for your own terms`,
);

export const customSchema = textThat(
  `${FOUR_USES}, or "custom" for your own terms, followed by nothing but their full address`,
  (value) => readCustom(value) !== null,
);

const contentSchema = z.strictObject(
  {
    zone: z.union(
      [filled, z.array(filled).check(z.minLength(1, 'a list with at least one zone name'))],
      'a zone’s name, or a list of them',
    ),
    dynamic_dom: z.optional(z.boolean('true or false, without quotes')),
  },
  BLOCK,
);

const topicsSchema = z.strictObject(
  { intended_audience: z.optional(textUpTo(160)), core_topics: z.optional(listUpTo(8, textUpTo(40))) },
  BLOCK,
);

const colour = textThat('a hex colour in quotes, such as "#1a1a1a"', (value) =>
  /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value),
);

const visualSchema = z.strictObject(
  {
    logo_url: z.optional(url),
    colors: z.optional(listUpTo(3, colour)),
    typography: z.optional(textUpTo(150)),
    visual_direction: z.optional(textUpTo(300)),
  },
  BLOCK,
);

const mediaItemSchema = z.strictObject(
  {
    id: filled,
    url,
    type: z.enum(MEDIA_TYPES, `one of ${MEDIA_TYPES.join(', ')}`),
    alt_text: filled,
    transcript_url: z.optional(url),
    ocr_text: z.optional(z.string('text')),
  },
  BLOCK,
);

export type MediaItem = z.infer<typeof mediaItemSchema>;

/** `permissions` has two forms, and is checked apart against the one that it tries to be. */
export const manifestSchema = z.strictObject({
  ames_version: z.literal(AMES_VERSION, `the quoted text "${AMES_VERSION}"`),
  canonical_url: url,
  publisher: filled,
  title: z.string('text'),
  locale: z.optional(textThat('a language code, such as "en-US"', isLanguageTag)),
  date_published: z.optional(date),
  date_modified: z.optional(date),
  permissions: z.optional(z.unknown()),
  content: contentSchema,
  topic_signals: z.optional(topicsSchema),
  visual_register: z.optional(visualSchema),
  media: z.optional(z.array(mediaItemSchema, 'a list of items, each starting with "- "')),
});

/** The fields allowed under each key, with `''` for the top level. */
export const MANIFEST_FIELDS: ReadonlyMap<string, string[]> = new Map(
  Object.entries({
    '': manifestSchema,
    permissions: positionsSchema,
    content: contentSchema,
    topic_signals: topicsSchema,
    visual_register: visualSchema,
    media: mediaItemSchema,
  }).map(([key, schema]) => [key, Object.keys(schema.shape)]),
);

export const MANIFEST_BLOCKS = [
  {
    title: 'Page identity',
    section: '3.1',
    keys: ['ames_version', 'canonical_url', 'publisher', 'title', 'locale', 'date_published', 'date_modified'],
  },
  { title: 'Permissions', section: '3.2', keys: ['permissions'] },
  { title: 'Content', section: '3.3', keys: ['content'] },
  { title: 'Topic signals', section: '3.4', keys: ['topic_signals'] },
  { title: 'Visual register', section: '3.5', keys: ['visual_register'] },
  { title: 'Key media', section: '3.6', keys: ['media'] },
];

/** The index of the block that a top-level key belongs to, or -1. */
export function blockOf(key: unknown): number {
  return MANIFEST_BLOCKS.findIndex((block) => block.keys.includes(String(key)));
}
