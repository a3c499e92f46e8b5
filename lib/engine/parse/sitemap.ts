import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { isWebUrl } from '../ames/urls';

export interface SitemapEntry {
  url: string;
  lastmod: string | null;
}

export type Sitemap = { kind: 'index' | 'pages'; entries: SitemapEntry[] } | { kind: 'broken'; cause: string };

const localName = (element: XmlElement): string => element.name.replace(/^.*:/, '');
const elementsIn = (parent: XmlElement): XmlElement[] => parent.children.filter((child) => child instanceof XmlElement);

function readEntry(element: XmlElement): SitemapEntry[] {
  const field = (name: string): string | undefined =>
    elementsIn(element)
      .find((child) => localName(child) === name)
      ?.text.trim();
  const url = field('loc');
  return url ? [{ url, lastmod: field('lastmod') || null }] : [];
}

/** Reads an XML sitemap, a sitemap index, or a text file of one URL a line. */
export function parseSitemap(text: string): Sitemap {
  const source = text.trim();
  if (!source.startsWith('<')) {
    const entries = source
      .split(/\s+/)
      .filter(isWebUrl)
      .map((url) => ({ url, lastmod: null }));
    return entries.length ? { kind: 'pages', entries } : { kind: 'broken', cause: 'it lists no URLs' };
  }
  try {
    const { root } = parseXml(source);
    const kind = root && { sitemapindex: 'index' as const, urlset: 'pages' as const }[localName(root)];
    if (root && (kind === 'index' || kind === 'pages')) return { kind, entries: elementsIn(root).flatMap(readEntry) };
    return { kind: 'broken', cause: 'it is XML, but not a sitemap' };
  } catch (error) {
    return {
      kind: 'broken',
      cause: `it is not well-formed XML${error instanceof XmlError ? ` at line ${error.line}` : ''}`,
    };
  }
}
