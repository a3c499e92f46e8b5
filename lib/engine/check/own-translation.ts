// Reading Markdown is most of the cost of a check. A translation that is, to the letter, what we write for its page
// agrees with that page, so only its manifest is left to check.

import { readPageDeclaration } from '../ames/page-declaration';
import { sameStatement } from '../ames/policy';
import type { Gathered } from '../gather/page';
import { omittedElements, omittedSelectors } from '../parse/omitted';
import type { ParsedPage } from '../parse/page';
import { readPage } from '../write/content-zone';
import { writeDocument } from '../write/document';
import { leadImageType, readEarlier } from '../write/earlier';
import { readMetadata } from '../write/metadata';

/** With no rules to go by, the manifest says how it was written. */
function rewrite(page: ParsedPage, url: string, text: string): string | null {
  const earlier = readEarlier(text);
  const { stated } = readPageDeclaration(page.outline);
  if (!earlier?.manifest?.stated || !stated || !sameStatement(stated, earlier.manifest.stated)) return null;
  const { manifest, source, bodyStart } = earlier;
  const frontMatter = source.slice(0, bodyStart);
  const plan = {
    url,
    stated,
    metadata: readMetadata(page, url),
    publisher: String(manifest.fields.publisher),
    contentZones: manifest.contentZones,
    dynamicDom: manifest.dynamicDom,
    withBody: true,
    omitted: omittedSelectors(frontMatter),
    handWritten: '',
    declaredMedia: new Map(),
    imageType: leadImageType(manifest) ?? null,
  };
  return writeDocument(page, plan, readPage(page, omittedElements(page.document, frontMatter))).markdown;
}

/** `written` is the `.ax.md` that the site's rules give for this very page, where there are rules. */
export function withoutOwnTranslation(gathered: Gathered, written?: string): Gathered {
  const { page, url, linked } = gathered;
  if (!page || linked?.file.state !== 'found') return gathered;
  const { text } = linked.file;
  if (text !== (written ?? rewrite(page, url, text))) return gathered;
  return { ...gathered, linked: { ...linked, file: { ...linked.file, text: frontMatterOf(text) } } };
}

/** Ours ends at the first such line, since every value in it is quoted or indented. */
const frontMatterOf = (text: string): string => text.slice(0, text.indexOf('\n---\n') + '\n---\n'.length);
