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
  ['rss', { kind: 'pages', entry: 'item', url: 'link', lastmod: 'pubdate' }],
  ['feed', { kind: 'pages', entry: 'entry', url: 'link', lastmod: 'updated' }],
]);

/** An end tag takes longer to match, the more are open. */
const MAX_DEPTH = 100;

interface OpenElement {
  name: string;
  text: string;
  entry?: Partial<SitemapEntry>;
}

const localName = (name: string): string => name.slice(name.lastIndexOf(':') + 1).toLowerCase();

/** Crawlers read past faults that stop a strict parser, such as a bare `&`. */
class LenientReader {
  format: Format | undefined;
  readonly entries: SitemapEntry[] = [];
  isClosed = false;
  isTooDeep = false;
  private isInCdata = false;
  private readonly open: OpenElement[] = [];
  private readonly parser = new Parser(this, { xmlMode: true, lowerCaseTags: true, decodeEntities: false });

  constructor(source: string) {
    this.parser.end(source);
  }

  onopentag(tag: string, { href, rel = 'alternate' }: Record<string, string>): void {
    const name = localName(tag);
    const parent = this.open.at(-1)?.entry;
    this.format ??= FORMAT_BY_ROOT.get(name);
    if (FORMAT_BY_ROOT.has(name)) this.isClosed = false;
    if (parent && href && this.format?.entry === 'entry' && name === 'link' && rel === 'alternate')
      parent.url ||= decodeHTMLStrict(href).trim();
    this.open.push({ name, text: '', entry: name === this.format?.entry ? {} : undefined });
    this.isTooDeep = this.open.length > MAX_DEPTH;
    if (this.isTooDeep) this.parser.pause();
  }

  ontext(text: string): void {
    const element = this.open.at(-1);
    // Generators also write HTML's entities, which XML does not have.
    if (element) element.text += this.isInCdata ? text : decodeHTMLStrict(text);
  }

  oncdatastart(): void {
    this.isInCdata = true;
  }

  oncdataend(): void {
    this.isInCdata = false;
  }

  onclosetag(_tag: string, isImplied: boolean): void {
    const { name, text, entry } = this.open.pop() ?? { name: '', text: '' };
    if (entry?.url) this.entries.push({ url: entry.url, lastmod: entry.lastmod || null });
    // A field that is never closed may have been cut short, and is not used.
    if (isImplied) return;
    const parent = this.open.at(-1)?.entry;
    if (FORMAT_BY_ROOT.has(name)) this.isClosed = true;
    if (parent && name === this.format?.url) parent.url ||= text.trim();
    if (parent && name === this.format?.lastmod) parent.lastmod ||= text.trim();
  }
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
  const { format, entries, isClosed, isTooDeep } = new LenientReader(source);
  const fault = strictFault(source) ?? (isTooDeep ? `it has more than ${MAX_DEPTH} levels` : null);
  if (!format || (fault && !entries.length)) return { kind: 'broken', cause: fault ?? 'it is XML, but not a sitemap' };
  return { kind: format.kind, entries, fault, isWhole: isClosed || !fault };
}
