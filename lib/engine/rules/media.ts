// The manifest's list of media.
import { IMAGE_TYPES, MEDIA_TYPES } from '../ames/manifest';
import type { Manifest } from '../parse/manifest';
import { isRecord } from '../parse/yaml';
import { code, from, listOfParts, say } from '../words/message';
import type { Rule } from './rule';

export const mediaRules: Rule<Manifest>[] = [
  {
    id: 'media-id-repeated',
    title: 'Two media items share an id',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ media, yaml }) {
      const seen = new Set<string>();
      for (const { id, index } of media) {
        if (seen.has(id))
          yield {
            message: say`The media id ${from.exchange.name(id)} is used twice.`,
            fix: say`Give each item its own id.`,
            at: yaml.valueSpan(['media', index, 'id']),
          };
        seen.add(id);
      }
    },
  },
  {
    id: 'media-field-for-type',
    title: 'A media field does not suit the item’s type',
    severity: 'error',
    section: '3.6',
    file: 'exchange',
    *check({ fields, yaml }) {
      const suited: [string, readonly string[]][] = [
        ['transcript_url', ['video', 'audio']],
        ['ocr_text', IMAGE_TYPES],
      ];
      const items: unknown[] = Array.isArray(fields.media) ? fields.media : [];
      for (const [index, item] of items.entries()) {
        const type = isRecord(item) && MEDIA_TYPES.find((known) => known === item.type);
        for (const [key, types] of suited) {
          if (!type || types.includes(type) || item[key] === undefined) continue;
          yield {
            message: say`${code(key)} is only for the types ${listOfParts(types.map(code))}, and this item’s type is ${code(type)}.`,
            fix: say`Remove ${code(key)}, or correct the type.`,
            at: yaml.keySpan(['media', index, key]),
          };
        }
      }
    },
  },
];
