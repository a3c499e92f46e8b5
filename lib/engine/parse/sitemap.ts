import { parseXml, XmlError } from '@rgrove/parse-xml';
import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { isWebUrl } from '../ames/urls';

export interface SitemapEntry {
  url: string;
  lastmod: string | null;
}

export type Sitemap =
  | {
      kind: 'index' | 'pages';
      entries: SitemapEntry[];
      /** What a strict reader would refuse it for. */
      fault: string | null;
      /** False if its end was not reached, so that entries may be missing. */
      isWhole: boolean;
    }
  | { kind: 'broken'; cause: string };

/** The names of an entry's element and of its fields. */
interface Format {
  kind: 'index' | 'pages';
  entry: string;
  url: string;
  lastmod: string;
}

const FORMAT_BY_ROOT = new Map<string, Format>([
  ['sitemapindex', { kind: 'index', entry: 'sitemap', url: 'loc', lastmod: 'lastmod' }],
  ['urlset', { kind: 'pages', entry: 'url', url: 'loc', lastmod: 'lastmod' }],
  ['rss', { kind: 'pages', entry: 'item', url: 'link', lastmod: 'pubDate' }],
  ['feed', { kind: 'pages', entry: 'entry', url: 'link', lastmod: 'updated' }],
]);

/** The parser takes longer for each tag, the more are open. */
const MAX_DEPTH = 100;

interface OpenElement {
  name: string;
  text: string;
  entry?: Partial<SitemapEntry>;
}

interface Reading {
  format?: Format;
  entries: SitemapEntry[];
  isClosed: boolean;
  isTooDeep: boolean;
}

function readLeniently(source: string): Reading {
  const open: OpenElement[] = [];
  const entries: SitemapEntry[] = [];
  let format: Format | undefined;
  let isClosed = false;
  let inCdata = false;
  const parser = new Parser(
    {
      onopentag(tag, { href, rel = 'alternate' }): void {
        const name = tag.slice(tag.lastIndexOf(':') + 1);
        const parent = open.at(-1)?.entry;
        format ??= FORMAT_BY_ROOT.get(name);
        if (FORMAT_BY_ROOT.has(name)) isClosed = false;
        if (parent && href && format?.entry === 'entry' && name === 'link' && rel === 'alternate')
          parent.url ||= decodeHTMLStrict(href).trim();
        open.push({ name, text: '', entry: name === format?.entry ? {} : undefined });
        if (open.length > MAX_DEPTH) parser.pause();
      },
      ontext(text): void {
        const element = open.at(-1);
        // Only with its semicolon, so that the query `?a&copy=1` stays as it is.
        if (element) element.text += inCdata ? text : decodeHTMLStrict(text);
      },
      oncdatastart(): void {
        inCdata = true;
      },
      oncdataend(): void {
        inCdata = false;
      },
      onclosetag(_tag, isImplied): void {
        const { name = '', text = '', entry } = open.pop() ?? {};
        const parent = open.at(-1)?.entry;
        if (entry?.url) entries.push({ url: entry.url, lastmod: entry.lastmod || null });
        // A field that is never closed may have been cut short.
        if (isImplied) return;
        if (FORMAT_BY_ROOT.has(name)) isClosed = true;
        if (parent && name === format?.url) parent.url ||= text.trim();
        if (parent && name === format?.lastmod) parent.lastmod ||= text.trim();
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(source);
  return { format, entries, isClosed, isTooDeep: open.length > MAX_DEPTH };
}

function strictFault(source: string): string | null {
  try {
    parseXml(source);
    return null;
  } catch (error) {
    return `it is not well-formed XML${error instanceof XmlError ? ` at line ${error.line}` : ''}`;
  }
}

/** Reads an XML sitemap, a sitemap index, an RSS or Atom feed, or a text file of one URL a line. */
export function parseSitemap(text: string): Sitemap {
  const source = text.trim();
  if (!source.startsWith('<')) {
    const entries = source
      .split(/\s+/)
      .filter(isWebUrl)
      .map((url) => ({ url, lastmod: null }));
    if (!entries.length) return { kind: 'broken', cause: 'it lists no URLs' };
    return { kind: 'pages', entries, fault: null, isWhole: true };
  }
  const { format, entries, isClosed, isTooDeep } = readLeniently(source);
  const fault = strictFault(source) ?? (isTooDeep ? `it has more than ${MAX_DEPTH} levels` : null);
  if (!format || (fault && !entries.length)) return { kind: 'broken', cause: fault ?? 'it is XML, but not a sitemap' };
  return { kind: format.kind, entries, fault, isWhole: isClosed || !fault };
}
