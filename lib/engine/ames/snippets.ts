// The standard's own spellings, shared by the fixes that we suggest and the files that we write.
import { AMES_VERSION, POSITIONS_LEGEND, permits, SPEC_URL, type Stated, type Tuple, USES } from './policy';

function escapeAttribute(value: string): string {
  return value.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
}

export const USAGE_LINK = `<link rel="automated-usage" href="${SPEC_URL}">`;
export const VERSION_FIELD = `ames_version: "${AMES_VERSION}"`;

export function policyTag({ policy, terms }: Stated): string {
  if (policy !== 'custom') return `<meta name="ames-policy" content="${policy}" data-positions="${POSITIONS_LEGEND}">`;
  return `<meta name="ames-policy" content="custom"${terms ? ` data-notice="${escapeAttribute(terms)}"` : ''}>`;
}

export function exchangeLinkTag(url: string): string {
  return `<link rel="alternate" type="text/markdown" href="${escapeAttribute(url)}">`;
}

/** A head tag as XHTML needs it. */
export function selfClosed(tag: string): string {
  return tag.replace(/>$/, ' />');
}

export function markerLine(name: string, tuple: Tuple | null): string {
  return `[//]: # (ames:zone ${name}${tuple ? ` | ${tuple}` : ''})`;
}

/** As the site file and the manifest write it: `1/1/0/0`, `custom` or `custom URL`. */
export function inlineStatement({ policy, terms }: { policy: string; terms: string | null }): string {
  return terms ? `${policy} ${terms}` : policy;
}

export function permissionsBlock(stated: Stated): string {
  if (stated.policy === 'custom') return `permissions: ${JSON.stringify(inlineStatement(stated))}`;
  return ['permissions:', ...USES.map((use) => `  ${use}: ${permits(stated.policy, use) ? 1 : 0}`)].join('\n');
}

export function sitemapEntry(url: string, lastmod: string | null, tag: 'url' | 'sitemap' = 'url'): string {
  const date = lastmod === null ? '' : `\n  <lastmod>${escapeAttribute(lastmod)}</lastmod>`;
  return `<${tag}>\n  <loc>${escapeAttribute(url)}</loc>${date}\n</${tag}>`;
}
