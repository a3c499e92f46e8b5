import { AMES_VERSION, POSITIONS_LEGEND, SPEC_URL, type Stated, VALUES_LEGEND } from '../ames/policy';
import { inlineStatement } from '../ames/snippets';
import { SITE_KEYS, type SiteDeclaration, type SiteKey, siteKeyOf } from '../resolve/site-declaration';
import { collapseSpace } from '../text/strings';

/** An existing file keeps its comments, and each valid field that the new default does not touch. */
export function writeSiteFile(
  stated: Stated,
  publisher: string,
  { host, content }: SiteDeclaration,
  existing: string,
): string {
  const kept = (key: SiteKey): string | undefined =>
    content?.faults.some((fault) => fault.key === key) ? undefined : content?.fields.get(key)?.value;
  const isCustom = stated.policy === 'custom';
  const values: Record<SiteKey, string | undefined> = {
    'AMES-Version': AMES_VERSION,
    'AMES-Policy': inlineStatement(stated),
    'AMES-Positions': isCustom ? undefined : POSITIONS_LEGEND,
    'AMES-Values': isCustom ? undefined : VALUES_LEGEND,
    'AMES-Publisher': kept('AMES-Publisher') ?? collapseSpace(publisher),
    'AMES-Domain': kept('AMES-Domain') ?? host,
    'AMES-Locale': kept('AMES-Locale'),
    'AMES-Spec': kept('AMES-Spec') ?? SPEC_URL,
  };
  const comments = content ? existing.split(/\r\n?|\n/).filter((line) => line.trimStart().startsWith('#')) : [];
  // What the format has no place for is not thrown away.
  const surplus = [
    ...(content?.file.fields.filter((field) => !siteKeyOf(field)).map(({ line }) => line) ?? []),
    ...(content?.file.strayLines ?? []),
  ];
  const notes = [...comments, ...surplus.map(({ start, end }) => `# ${existing.slice(start, end)}`)];
  const fields = SITE_KEYS.flatMap((key) => (values[key] === undefined ? [] : `${key}: ${values[key]}`));
  return `${[...notes, ...(notes.length ? [''] : []), ...fields].join('\n')}\n`;
}
