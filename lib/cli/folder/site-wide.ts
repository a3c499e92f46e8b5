// The files that speak for the whole site: the site file, the sitemaps and `llms.txt`.

import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { compareFile, firstChangedLine } from '../../engine/check/against-config';
import { settleSiteFile } from '../../engine/check/site-file';
import { pendingFile } from '../../engine/gather/file';
import { parseRobots } from '../../engine/parse/robots';
import { finding } from '../../engine/report/command-rules';
import type { Finding } from '../../engine/report/finding';
import { from, say } from '../../engine/words/message';
import type { Config } from '../../engine/write/config';
import { isTranslation, type Listings, ownPath } from '../../engine/write/listing';
import { listInLlms } from '../../engine/write/llms';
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
  served: string | null;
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
  readonly findings: Finding[] = [];

  constructor(
    private readonly folder: Folder,
    private readonly task: FolderTask,
    private readonly config: Config,
  ) {}

  settleSiteFile(): void {
    this.attempt(SITE_FILE_PATH, (served) => {
      const { mode } = this.task;
      const file = pendingFile(this.folder.urlOf(SITE_FILE_PATH), 'site');
      const state = served === null ? 'absent' : 'found';
      const { text, findings } = settleSiteFile(this.config, { ...file, state, text: served ?? '' }, mode);
      this.findings.push(...findings);
      if (text && mode !== 'check') this.settle({ path: SITE_FILE_PATH, served, text });
    });
  }

  settleLlms(listings: Listings): void {
    this.attempt('/llms.txt', (served) => {
      const text = listInLlms(served ?? '', listings, this.config.publisher);
      if (text) this.settle({ path: '/llms.txt', served, text });
    });
  }

  /** In the site's own sitemap. Where that is an index or would overflow, in files of ours beside it. */
  settleSitemaps(listings: Listings, today: string): void {
    const { folder, config } = this;
    const named = parseRobots(folder.readText('/robots.txt') ?? '').lines.flatMap(({ key, value }) =>
      key === 'sitemap' ? (ownPath(value, config.site, config.site) ?? []) : [],
    );
    const isTheirs = (path: string): boolean => /(?<!\/sitemap-ames[\d-]*)\.xml$/.test(path);
    const path = [...named.filter(isTheirs), ...USUAL_SITEMAPS].find((one) => folder.stat(one)) ?? '/sitemap.xml';
    this.attempt(path, (served) => {
      if (served === null && !listings.listed.length) return;
      const main = openSitemap(served ?? EMPTY_SITEMAP, config.site);
      const others = main.entries.filter((entry) => !isTranslation(entry.path)).length;
      if (!main.isIndex && others + listings.listed.length <= MAX_SITEMAP_ENTRIES) {
        this.settle({ path, served, text: listInSitemap(main, listings, datesIn([main]), today) });
        return;
      }
      const urls = this.settleOwnSitemaps(main, listings, today).map((own) => folder.urlOf(own));
      const emptied = { ...listings, listed: [] };
      const text = main.isIndex ? listInIndex(main, urls, config.site) : listInSitemap(main, emptied, new Map(), today);
      if (served !== null) this.settle({ path, served, text });
      for (const url of main.isIndex ? [] : urls.filter((one) => !named.includes(folder.pathOf(one))))
        this.findings.push(
          finding('hosting', {
            url,
            message: say`The translations do not fit in the site’s sitemap, and nothing names this one.`,
            fix: say`Add ${from.user.name(`Sitemap: ${url}`)} to robots.txt.`,
          }),
        );
    });
  }

  private settleOwnSitemaps(main: EditableSitemap, listings: Listings, today: string): string[] {
    const { folder, config } = this;
    const open = (path: string): EditableSitemap => openSitemap(readUtf8(folder, path) ?? EMPTY_SITEMAP, config.site);
    const children = main.isIndex ? main.entries.flatMap(({ path }) => (path?.endsWith('.xml') ? open(path) : [])) : [];
    const paths: string[] = [];
    while (paths.length * MAX_SITEMAP_ENTRIES < listings.listed.length || folder.stat(ownSitemap(paths.length)))
      paths.push(ownSitemap(paths.length));
    const own = paths.map(open);
    const dates = datesIn([main, ...children, ...own]);
    for (const [number, path] of paths.entries()) {
      const listed = listings.listed.slice(number * MAX_SITEMAP_ENTRIES, (number + 1) * MAX_SITEMAP_ENTRIES);
      const text = listInSitemap(own[number] as EditableSitemap, { ...listings, listed }, dates, today);
      this.settle({ path, served: folder.readText(path), text });
    }
    return paths;
  }

  /** A check compares the file, and a build writes it. */
  private settle({ path, served, text }: WantedFile): void {
    const { folder, task } = this;
    if (task.mode === 'check') this.findings.push(...compareFile(folder.urlOf(path), basename(path), served, text));
    else if (served === null || firstChangedLine(served, text) >= 0) {
      if (!task.isDryRun) folder.write(path, text);
      this.changed.push(path);
    }
  }

  private attempt(path: string, plan: (served: string | null) => void): void {
    try {
      plan(readUtf8(this.folder, path));
    } catch (error) {
      const message = say`The file was left as it is: ${from.signals.value(messageOf(error).replace(/\n.*/s, ''))}.`;
      const rule = this.task.mode === 'check' ? 'unread' : 'unwritten';
      this.findings.push(finding(rule, { url: this.folder.urlOf(path), message, fix: say`Correct it, or delete it.` }));
    }
  }
}

function datesIn(sitemaps: EditableSitemap[]): Map<string | null, string | null> {
  return new Map(sitemaps.flatMap(({ entries }) => entries).map(({ path, lastmod }) => [path, lastmod]));
}
