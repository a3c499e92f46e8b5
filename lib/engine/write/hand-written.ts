import { isMap, isScalar, parseDocument, stringify } from 'yaml';
import { parseUrl } from '../ames/urls';
import type { Manifest } from '../parse/manifest';
import { valueAt } from '../parse/yaml';
import type { MediaReference } from './markdown/media';
import { HAND_WRITTEN_BLOCKS } from './start';

/** The manifest's optional blocks as they were written, comments included, in the standard's order. */
export function handWrittenBlocks({ fields }: Manifest, frontMatter: string): string {
  const present = HAND_WRITTEN_BLOCKS.filter((block) => fields[block] !== undefined);
  const document = parseDocument(frontMatter.trim().replace(/^---|(?:---|\.\.\.)$/g, ''), { uniqueKeys: false });
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const write = (block: string): string => {
    const alone = document.clone();
    alone.commentBefore = null;
    alone.comment = null;
    if (isMap(alone.contents))
      Object.assign(alone.contents, {
        flow: false,
        items: pairs.filter(({ key }) => isScalar(key) && key.value === block),
      });
    try {
      return alone.toString({ lineWidth: 0, flowCollectionPadding: false });
    } catch {
      // An alias whose anchor is in another block cannot stand alone.
      return stringify({ [block]: fields[block] }, { lineWidth: 0 });
    }
  };
  return present.map((block) => write(block).trim()).join('\n\n');
}

export function declaredMedia({ media, fields }: Manifest): Map<string, MediaReference> {
  return new Map(
    media.map(({ id, url, index }) => {
      const alt = valueAt(fields, ['media', index, 'alt_text']);
      return [parseUrl(url ?? '')?.href ?? id, { id, alt: typeof alt === 'string' ? alt : id }];
    }),
  );
}
