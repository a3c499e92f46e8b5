// Lists translations in a sitemap, and changes nothing else in it.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { sitemapEntry } from '../ames/snippets';
import { pathOnSite } from './addresses';
import { isTranslation, type Listed, type Listings, ownPath } from './listing';
import { applyPatches, inOrder, type Patch } from './patches';

export const MAX_SITEMAP_ENTRIES = 50_000;
export const EMPTY_SITEMAP =
  '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n</urlset>\n';

interface Entry {
  /** Null for another site's. */
  path: string | null;
  lastmod: string | null;
  start: number;
  end: number;
}

export interface EditableSitemap {
  text: string;
  isIndex: boolean;
  entries: Entry[];
  root: Pick<XmlElement, 'name' | 'end'>;
}

const localName = ({ name }: XmlElement): string => name.replace(/^.*:/, '');
const elementsIn = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);

/** Throws where it is not well-formed XML, or not a sitemap. */
export function openSitemap(text: string, site: string): EditableSitemap {
  const lead = text.length - text.trimStart().length;
  const { root } = parseXml(text.slice(lead), { includeOffsets: true });
  if (!root || !['urlset', 'sitemapindex'].includes(localName(root))) throw new Error('It is not a sitemap.');
  const entries = elementsIn(root).map((element): Entry => {
    const field = (name: string): string | undefined =>
      elementsIn(element)
        .find((child) => localName(child) === name)
        ?.text.trim();
    return {
      path: ownPath(field('loc') ?? '', site),
      lastmod: field('lastmod') || null,
      start: lead + element.start,
      end: lead + element.end,
    };
  });
  return {
    text,
    entries,
    isIndex: localName(root) === 'sitemapindex',
    root: { name: root.name, end: lead + root.end },
  };
}

/** On one line, under the prefix that the file uses. */
function spell({ root }: EditableSitemap, entry: string): string {
  return entry.replace(/\n */g, '').replace(/<\/?/g, `$&${root.name.replace(/[^:]*$/, '')}`);
}

function append(sitemap: EditableSitemap, entries: string[]): Patch[] {
  const { text, root } = sitemap;
  if (!entries.length) return [];
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const added = entries.map((entry) => spell(sitemap, entry) + lineBreak).join('');
  if (text.endsWith('/>', root.end))
    return [{ start: root.end - 2, end: root.end, text: `>${lineBreak}${added}</${root.name}>` }];
  const at = text.lastIndexOf('</', root.end - 1);
  return [{ start: at, end: at, text: added }];
}

/** Sitemaps take a day, or a time with its zone. */
function asLastmod(date: string | null | undefined): string | null {
  if (!date || Number.isNaN(Date.parse(date))) return null;
  return /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d))?$/.test(date)
    ? date
    : (/^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? null);
}

/** The latest of what is known. Today counts only for a file that has changed, so that a second run changes nothing. */
function lastmodOf({ modified, isRewritten }: Listed, dates: (string | null | undefined)[], today: string): string {
  const known = [...dates, modified, isRewritten ? today : null].flatMap((date) => asLastmod(date) ?? []);
  return known.sort((a, b) => Date.parse(b) - Date.parse(a))[0] ?? today;
}

/** `dates` has the `lastmod` of each page and translation in any of the site's sitemaps, by path. */
export function listInSitemap(
  sitemap: EditableSitemap,
  { site, listed, untouched }: Listings,
  dates: ReadonlyMap<string | null, string | null>,
  today: string,
): string {
  const wanted = new Map(listed.map((item) => [pathOnSite(item.url, site), item]));
  const dateFor = (item: Listed): string => {
    const page = pathOnSite(item.pageUrl, site);
    const spellings = [pathOnSite(item.url, site), page, page.replace(/\.html$|\/$/, ''), `${page}index.html`];
    return lastmodOf(
      item,
      spellings.map((path) => dates.get(path)),
      today,
    );
  };
  const patches: Patch[] = [];
  for (const { path, lastmod, start, end } of sitemap.entries) {
    if (!isTranslation(path)) continue;
    const item = wanted.get(path);
    if (!item && untouched.has(path)) continue;
    wanted.delete(path);
    const lineEnd = end + (/^\r?\n/.exec(sitemap.text.slice(end, end + 2))?.[0].length ?? 0);
    if (!item) patches.push({ start, end: lineEnd, text: '' });
    else if (dateFor(item) !== lastmod)
      patches.push({ start, end, text: spell(sitemap, sitemapEntry(item.url, dateFor(item))) });
  }
  const added = [...wanted.values()].map((item) => sitemapEntry(item.url, dateFor(item)));
  return applyPatches(sitemap.text, inOrder([...patches, ...append(sitemap, added)]));
}

export function listInIndex(index: EditableSitemap, urls: string[], site: string): string {
  const missing = urls.filter((url) => !index.entries.some(({ path }) => path === pathOnSite(url, site)));
  return applyPatches(
    index.text,
    append(
      index,
      missing.map((url) => `<sitemap><loc>${url.replaceAll('&', '&amp;')}</loc></sitemap>`),
    ),
  );
}
