import { parseXml, XmlError } from '@rgrove/parse-xml';
import { type Token, type TokenHandler, Tokenizer } from 'parse5';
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

/** A bare `&` is kept as it is, so that the query `?a&copy=1` does not become `?a©=1`. */
const BARE_AMPERSAND = /<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#?\w+;)/gs;

const localName = ({ tagName }: Token.TagToken): string => tagName.slice(tagName.lastIndexOf(':') + 1);
const ignore = (): void => undefined;

/** Reads with HTML's tokenizer, which no fault stops. */
class LenientReader implements TokenHandler {
  format: Format | undefined;
  readonly entries: SitemapEntry[] = [];
  isClosed = false;
  private readonly open: OpenElement[] = [];
  private readonly tokenizer = new Tokenizer({}, this);

  constructor(source: string) {
    this.tokenizer.inForeignNode = true;
    this.tokenizer.write(
      source.replace(BARE_AMPERSAND, (found) => (found === '&' ? '&amp;' : found)),
      true,
    );
  }

  get isTooDeep(): boolean {
    return this.open.length > MAX_DEPTH;
  }

  onStartTag(token: Token.TagToken): void {
    const name = localName(token);
    const parent = this.open.at(-1)?.entry;
    const { href, rel = 'alternate' } = Object.fromEntries(token.attrs.map((one) => [one.name, one.value]));
    this.format ??= FORMAT_BY_ROOT.get(name);
    if (FORMAT_BY_ROOT.has(name)) this.isClosed = false;
    if (parent && href && this.format?.entry === 'entry' && name === 'link' && rel === 'alternate')
      parent.url ||= href.trim();
    this.open.push({ name, text: '', entry: name === this.format?.entry ? {} : undefined });
    if (token.selfClosing) this.onEndTag(token);
    if (this.isTooDeep) this.tokenizer.pause();
  }

  onEndTag(token: Token.TagToken): void {
    const name = localName(token);
    const depth = this.open.findLastIndex((element) => element.name === name);
    if (depth < 0) return;
    const text = this.open[depth]?.text.trim();
    this.closeFrom(depth);
    const parent = this.open.at(-1)?.entry;
    if (FORMAT_BY_ROOT.has(name)) this.isClosed = true;
    if (parent && name === this.format?.url) parent.url ||= text;
    if (parent && name === this.format?.lastmod) parent.lastmod ||= text;
  }

  onCharacter({ chars }: Token.CharacterToken): void {
    const element = this.open.at(-1);
    if (element) element.text += chars;
  }

  onEof(): void {
    this.closeFrom(0);
  }

  readonly onWhitespaceCharacter = this.onCharacter;
  readonly onNullCharacter = ignore;
  readonly onComment = ignore;
  readonly onDoctype = ignore;

  /** A field that is never closed may have been cut short, and is not used. */
  private closeFrom(depth: number): void {
    for (const { entry } of this.open.splice(depth))
      if (entry?.url) this.entries.push({ url: entry.url, lastmod: entry.lastmod || null });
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
