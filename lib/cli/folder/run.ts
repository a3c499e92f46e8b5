// `ames build DIR` and `ames check DIR`. A check plans what a build would write, and compares.

import { basename, join } from 'node:path';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { isWebUrl } from '../../engine/ames/urls';
import { settleSiteFile } from '../../engine/check/site-file';
import { Tally } from '../../engine/check/tally';
import { unusedItems } from '../../engine/check/unused';
import { pendingFile } from '../../engine/gather/file';
import { getRobots } from '../../engine/gather/robots';
import { finding } from '../../engine/report/command-rules';
import type { Finding } from '../../engine/report/finding';
import { say } from '../../engine/words/message';
import { isUnder, rootOf } from '../../engine/write/addresses';
import type { Config } from '../../engine/write/config';
import type { Listed, Listings } from '../../engine/write/listing';
import { listInLlms } from '../../engine/write/llms';
import { sampleOf } from '../../engine/write/site-content';
import type { Mode } from '../../engine/write/widening';
import type { ConfigFile } from '../config';
import { UsageError } from '../errors';
import type { OnProgress, Result } from '../result';
import { checkAddress } from './address';
import { originalOf, settleCompressed } from './compressed';
import { folderFiles } from './files';
import { Folder, isPagePath } from './folder';
import { hostingFindings } from './hosting';
import { settleOrphans } from './orphans';
import type { FolderOutcome, FolderTask } from './page-task';
import { summarisePublished } from './published';
import { Reach } from './reach';
import { settleServiceWorkers } from './service-workers';
import { Sitemaps } from './sitemaps';
import { Changes, isLeftover } from './staging';
import { attempt, settleText } from './text-file';
import { forEachPage } from './threads';

export interface FolderRun extends Pick<FolderTask, 'mode' | 'directory' | 'site'> {
  configFile: ConfigFile | null;
  isDryRun: boolean;
  prune: boolean;
}

const LINK_OUT = {
  message: say`This link leads out of the folder, so it was not followed.`,
  fix: say`Copy what it points to into the folder.`,
};
const SHARED_FILE = {
  message: say`Another page calls for the same .ax.md, which cannot hold both.`,
  fix: say`Take the link to it out of the template. A build gives each page its own.`,
  widens: true,
};

/** A link to a file or folder inside this one is covered there. */
function leadsOut(folder: Folder, link: string): boolean {
  try {
    return !folder.stat(link);
  } catch {
    return isPagePath(link) || !basename(link).includes('.');
  }
}

/** What the pages' outcomes leave for the site as a whole. */
class Pages {
  readonly claimed = new Set<string>();
  readonly untouched = new Set<string>();
  readonly released = new Map<string, boolean>();
  readonly published = new Map<string, NonNullable<FolderOutcome['published']>>();
  readonly managed = new Set<string>();

  /** Gives the faults that only the other pages show. */
  add({ path, claimed, released, published, skipped }: FolderOutcome): Finding[] {
    for (const file of claimed) this.claimed.add(file);
    if (released) this.released.set(...released);
    if (!published && !skipped) for (const file of claimed) this.untouched.add(file);
    if (!published) return [];
    const isShared = this.managed.has(published.besidePath);
    this.managed.add(published.besidePath);
    this.published.set(path, published);
    return isShared ? [finding('unwritten', SHARED_FILE)] : [];
  }

  /** A translation is listed only where its page is. `order` has the pages that are, each with its place. */
  list(order: ReadonlyMap<string, number>, whyNot: string): Map<Listed, string> {
    const listed: [Listed, string][] = [];
    for (const [path, page] of this.published) {
      if (page.listed && order.has(path)) listed.push([page.listed, path]);
      else if (page.unlisted === null) page.unlisted = page.listed ? whyNot : 'hidden from search';
    }
    return new Map(listed.sort(([, a], [, b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
  }
}

function settleSiteWide(changes: Changes, config: Config, listings: Listings, mode: Mode): Finding[] {
  const ofSiteFile = attempt(changes, SITE_FILE_PATH, mode, (served) => {
    const file = pendingFile(changes.folder.urlOf(SITE_FILE_PATH), 'site');
    const state = served === null ? 'absent' : 'found';
    const { text, findings } = settleSiteFile(config, { ...file, state, text: served ?? '' }, mode);
    if (text && mode !== 'check') settleText(changes, SITE_FILE_PATH, served, text, mode);
    return findings;
  });
  const ofLlms = attempt(changes, '/llms.txt', mode, (served) =>
    settleText(changes, '/llms.txt', served, listInLlms(served ?? '', listings, config.publisher), mode),
  );
  return [...ofSiteFile, ...ofLlms];
}

async function runWith(changes: Changes, run: FolderRun, onProgress: OnProgress): Promise<Result> {
  const { directory, site, mode, configFile, prune } = run;
  const { folder, staging } = changes;
  const { files, links } = folder.list();
  const paths = files.filter(isPagePath);
  const config = configFile?.config ?? null;
  const ofAddress = configFile ? checkAddress(folder, files, paths, configFile) : [];
  const { robots } = await getRobots(folderFiles(folder), site);
  const sitemaps = config && new Sitemaps(changes, new Set(files), robots, mode);
  // Each page of the sample is parsed twice, which a small site would feel.
  const sampleSize = Math.min(15, Math.max(5, Math.floor(paths.length / 20)));
  const needsLinks = sitemaps?.hasOwn === false;
  const task: FolderTask = {
    mode,
    directory,
    site,
    config,
    prune,
    staging,
    needsLinks,
    sample: sampleOf(paths, sampleSize),
  };

  const [tally, pages, reach] = [new Tally(config?.rules), new Pages(), new Reach(paths)];
  let done = 0;
  const asListed = paths.map((path) => ({ path, listedAs: sitemaps?.pages.get(path)?.url }));
  await forEachPage(task, asListed, (outcome) => {
    tally.addPage(outcome);
    tally.add(pages.add(outcome), outcome.url);
    reach.add(outcome.path, outcome.links);
    for (const staged of outcome.staged) changes.add(staged);
    onProgress(++done, paths.length);
  });
  if (!tally.pages)
    throw new UsageError(
      `${directory} has no pages. Give the folder that your site’s generator writes, after it has run.`,
    );
  if (mode === 'check') tally.requireAmes(folder.urlOf('/'));
  tally.addRepeats();
  const addByFile = (findings: Finding[]): void => {
    for (const found of findings) tally.add([found], found.url);
  };
  addByFile(
    links
      .filter((link) => leadsOut(folder, link))
      .map((link) => finding('unread', { ...LINK_OUT, url: folder.urlOf(link) })),
  );
  addByFile(settleOrphans(changes, files, { ...pages, mode, prune, hasConfig: config !== null }));

  if (configFile && sitemaps) {
    const inSitemaps = new Map([...sitemaps.pages.keys()].map((path, place) => [path, place]));
    const listed = sitemaps.hasOwn
      ? pages.list(inSitemaps, 'the page is not in the sitemap')
      : pages.list(reach.from(folder.pathsFor(rootOf(site))), 'no link from the home page leads to the page');
    const withdrawn = new Set([...changes.deleted].map(originalOf));
    const listings = {
      site,
      listed: [...listed.keys()],
      withdrawn,
      managed: pages.managed,
      untouched: pages.untouched,
    };
    tally.add([...sitemaps.findings, ...sitemaps.settle(listings, (item) => listed.get(item) ?? '')]);
    tally.add(settleSiteWide(changes, configFile.config, listings, mode));
    tally.add(unusedItems(configFile.config, tally.reached, mode === 'check' ? 'folder' : 'build', configFile.path));
    tally.add([...ofAddress, ...hostingFindings(folder, files, configFile)]);
  }
  addByFile(settleServiceWorkers(changes, files, mode));
  addByFile(settleCompressed(changes, files, mode));

  const nameOfPath = (path: string): string => join(directory, path);
  const result: Result = {
    command: mode === 'check' ? 'check' : 'build',
    pages: tally.pages,
    skipped: tally.skipped,
    findings: tally.findings(),
    nameOf(url): string {
      if (url === new URL(SITE_FILE_PATH, site).href) return nameOfPath(SITE_FILE_PATH);
      return isWebUrl(url) && isUnder(url, site) ? nameOfPath(folder.pathOf(url)) : url;
    },
  };
  if (mode === 'check' || !config) return result;
  const { isDryRun } = run;
  if (tally.isStopped) return { ...result, changes: { written: [], deleted: [], isDryRun, isStopped: true } };
  for (const path of files.filter(isLeftover)) changes.remove(path);
  if (!isDryRun) await changes.commit();
  const namesOf = (changed: Iterable<string>): string[] => [...changed].sort().map(nameOfPath);
  return {
    ...result,
    changes: {
      written: namesOf(changes.written.keys()),
      deleted: namesOf(changes.deleted),
      isDryRun,
      isStopped: false,
    },
    published: summarisePublished([...pages.published.values()], config, tally.reached),
  };
}

export async function runOnFolder(run: FolderRun, onProgress: OnProgress): Promise<Result> {
  const changes = new Changes(new Folder(run.directory, run.site), !run.isDryRun);
  try {
    return await runWith(changes, run, onProgress);
  } finally {
    changes.discard();
  }
}
