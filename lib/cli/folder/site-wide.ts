// The files that speak for the whole site: the site file, the sitemaps and `llms.txt`.
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { compareFile, firstChangedLine } from '../../engine/check/against-rules';
import { type Issue, issue } from '../../engine/check/issue';
import { wideningIssue } from '../../engine/check/writer-issues';
import { parseRobots } from '../../engine/parse/robots';
import { from, say } from '../../engine/words/message';
import { isTranslation, type Listings, ownPath } from '../../engine/write/listing';
import { listInLlms } from '../../engine/write/llms';
import { writeSiteFile } from '../../engine/write/site-file';
import type { SiteRules } from '../../engine/write/site-rules';
import {
  type EditableSitemap,
  EMPTY_SITEMAP,
  listInIndex,
  listInSitemap,
  MAX_SITEMAP_ENTRIES,
  openSitemap,
} from '../../engine/write/sitemap';
import { messageOf } from '../errors';
import type { Folder } from './folder';
import type { FolderTask } from './page-task';

interface WantedFile {
  path: string;
  /** Null where there is none. */
  present: string | null;
  text: string;
}

const USUAL_SITEMAPS = ['/sitemap.xml', '/sitemap-index.xml', '/sitemap_index.xml'];
const ownSitemap = (number: number): string => `/sitemap-ames${number ? `-${number + 1}` : ''}.xml`;

/** A file in another encoding would be damaged by being written back. */
export function readUtf8(folder: Folder, path: string): string | null {
  const bytes = folder.read(path);
  if (bytes && !isUtf8(bytes)) throw new Error('it is not in UTF-8');
  return bytes?.toString() ?? null;
}

export class SiteWide {
  /** The paths that were written, or would be. */
  readonly changed: string[] = [];
  readonly issues: Issue[] = [];

  constructor(
    private readonly folder: Folder,
    private readonly task: FolderTask,
    private readonly rules: SiteRules,
  ) {}

  settleSiteFile(): void {
    this.attempt(SITE_FILE_PATH, (present) => {
      const { purpose } = this.task;
      const written = writeSiteFile(this.rules, present ?? '', purpose === 'widen');
      const where = { url: this.folder.urlOf(SITE_FILE_PATH) };
      for (const widening of written?.widenings ?? []) this.issues.push(wideningIssue(widening, where, purpose));
      if (written) this.settle({ path: SITE_FILE_PATH, present, text: written.text });
    });
  }

  settleLlms(listings: Listings): void {
    this.attempt('/llms.txt', (present) => {
      const text = listInLlms(present ?? '', listings, this.rules.publisher);
      if (text) this.settle({ path: '/llms.txt', present, text });
    });
  }

  /** In the site's own sitemap. Where that is an index or would overflow, in files of ours beside it. */
  settleSitemaps(listings: Listings, today: string): void {
    const { folder, rules } = this;
    const named = parseRobots(folder.readText('/robots.txt') ?? '').lines.flatMap(({ key, value }) =>
      key === 'sitemap' ? (ownPath(value, rules.site, rules.site) ?? []) : [],
    );
    const isTheirs = (path: string): boolean => /(?<!\/sitemap-ames[\d-]*)\.xml$/.test(path);
    const path = [...named.filter(isTheirs), ...USUAL_SITEMAPS].find((one) => folder.stat(one)) ?? '/sitemap.xml';
    this.attempt(path, (present) => {
      if (present === null && !listings.listed.length) return;
      const main = openSitemap(present ?? EMPTY_SITEMAP, rules.site);
      const others = main.entries.filter((entry) => !isTranslation(entry.path)).length;
      if (!main.isIndex && others + listings.listed.length <= MAX_SITEMAP_ENTRIES) {
        this.settle({ path, present, text: listInSitemap(main, listings, datesIn([main]), today) });
        return;
      }
      const urls = this.settleOwnSitemaps(main, listings, today).map((own) => folder.urlOf(own));
      const emptied = { ...listings, listed: [] };
      const text = main.isIndex ? listInIndex(main, urls, rules.site) : listInSitemap(main, emptied, new Map(), today);
      if (present !== null) this.settle({ path, present, text });
      for (const url of main.isIndex ? [] : urls.filter((one) => !named.includes(folder.pathOf(one))))
        this.issues.push(
          issue(
            'hosting',
            { url },
            say`The translations do not fit in the site’s sitemap, and nothing names this one.`,
            say`Add ${from.user.name(`Sitemap: ${url}`)} to robots.txt.`,
          ),
        );
    });
  }

  private settleOwnSitemaps(main: EditableSitemap, listings: Listings, today: string): string[] {
    const { folder, rules } = this;
    const open = (path: string): EditableSitemap => openSitemap(readUtf8(folder, path) ?? EMPTY_SITEMAP, rules.site);
    const children = main.isIndex ? main.entries.flatMap(({ path }) => (path?.endsWith('.xml') ? open(path) : [])) : [];
    const paths: string[] = [];
    while (paths.length * MAX_SITEMAP_ENTRIES < listings.listed.length || folder.stat(ownSitemap(paths.length)))
      paths.push(ownSitemap(paths.length));
    const own = paths.map(open);
    const dates = datesIn([main, ...children, ...own]);
    for (const [number, path] of paths.entries()) {
      const listed = listings.listed.slice(number * MAX_SITEMAP_ENTRIES, (number + 1) * MAX_SITEMAP_ENTRIES);
      const text = listInSitemap(own[number] as EditableSitemap, { ...listings, listed }, dates, today);
      this.settle({ path, present: folder.readText(path), text });
    }
    return paths;
  }

  /** A check compares the file, and a build writes it. */
  private settle({ path, present, text }: WantedFile): void {
    const { folder, task } = this;
    if (task.purpose === 'check') this.issues.push(...compareFile(folder.urlOf(path), basename(path), present, text));
    else if (present === null || firstChangedLine(present, text) >= 0) {
      if (!task.isDryRun) folder.write(path, text);
      this.changed.push(path);
    }
  }

  private attempt(path: string, plan: (present: string | null) => void): void {
    try {
      plan(readUtf8(this.folder, path));
    } catch (error) {
      const message = say`The file was left as it is: ${from.signals.value(messageOf(error).split('\n')[0] ?? '')}.`;
      const rule = this.task.purpose === 'check' ? 'unread' : 'unwritten';
      this.issues.push(issue(rule, { url: this.folder.urlOf(path) }, message, say`Correct it, or delete it.`));
    }
  }
}

function datesIn(sitemaps: EditableSitemap[]): Map<string | null, string | null> {
  return new Map(sitemaps.flatMap(({ entries }) => entries).map(({ path, lastmod }) => [path, lastmod]));
}
