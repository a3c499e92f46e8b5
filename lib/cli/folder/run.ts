// `ames build DIR` and `ames check DIR`. A check plans what a build would write, and compares.
import { basename, join } from 'node:path';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { type Issue, issue } from '../../engine/check/issue';
import { noAmes } from '../../engine/check/report-issues';
import { Tally } from '../../engine/check/tally';
import { unusedRules } from '../../engine/check/unused-rules';
import { decodeText } from '../../engine/gather/text';
import { say } from '../../engine/words/message';
import { isUnder } from '../../engine/write/addresses';
import { isTranslation, type Listed } from '../../engine/write/listing';
import { siteDefaultIn } from '../../engine/write/site-file';
import type { Config } from '../config';
import { UsageError } from '../errors';
import type { OnProgress, Result } from '../result';
import { settleCompressed } from './compressed';
import { Folder, isPagePath } from './folder';
import { hostingIssues } from './hosting';
import type { FolderTask, PageOutcome } from './page-task';
import { SiteWide } from './site-wide';
import { forEachPage } from './threads';

export interface FolderRun extends Pick<FolderTask, 'purpose' | 'isDryRun' | 'directory' | 'site'> {
  config: Config | null;
  prune: boolean;
}

/** What the pages add up to. */
class Totals {
  pages = 0;
  declares = false;
  readonly skipped: Result['skipped'] = {};
  readonly linked = new Set<string>();
  readonly untouched = new Set<string>();
  readonly used = new Set<string>();
  readonly listed: Listed[] = [];
  readonly changed: string[] = [];

  add({ skipped, declares, linked, listed, used, changed }: PageOutcome): void {
    if (skipped) this.skipped[skipped] = (this.skipped[skipped] ?? 0) + 1;
    else this.pages++;
    this.declares ||= Boolean(declares);
    for (const path of linked) this.linked.add(path);
    if (listed === undefined) for (const path of linked) this.untouched.add(path);
    if (listed) this.listed.push(listed);
    for (const rule of used) this.used.add(rule);
    this.changed.push(...changed);
  }
}

/** What fails a check against the rules only warns a build, which has still done its job. */
const faultIf = (isFault: boolean, found: Issue): Issue => (isFault ? found : { ...found, severity: 'warning' });

function orphanIssue(url: string): Issue {
  return issue(
    'file-orphaned',
    { url },
    say`No page links to this file, but it is still public.`,
    say`Delete it, or run {ames build --prune}.`,
  );
}

/** A link to a file or folder inside this one is covered there. */
function leadsOut(folder: Folder, link: string): boolean {
  try {
    return !folder.stat(link);
  } catch {
    return isPagePath(link) || !basename(link).includes('.');
  }
}

export async function runOnFolder({ config, prune, ...run }: FolderRun, onProgress: OnProgress): Promise<Result> {
  const { directory, site, purpose, isDryRun } = run;
  const folder = new Folder(directory, site);
  const { files, links } = folder.list();
  const paths = files.filter(isPagePath);
  const rules = config?.rules ?? null;
  const isCheck = purpose === 'check';
  const siteDefault = siteDefaultIn(decodeText(folder.read(SITE_FILE_PATH) ?? new Uint8Array()), site);
  const task: FolderTask = { ...run, rules, siteDefault };

  const tally = new Tally(rules?.rules);
  const totals = new Totals();
  let done = 0;
  await forEachPage(task, paths, (outcome) => {
    totals.add(outcome);
    for (const found of outcome.issues) tally.add(found, outcome.url);
    onProgress(++done, paths.length);
  });
  if (!totals.pages)
    throw new UsageError(
      `${directory} has no pages. Give the folder that your site’s generator writes, after it has run.`,
    );
  if (isCheck && !totals.declares) tally.add(noAmes(folder.urlOf('/')));
  for (const url of links.filter((link) => leadsOut(folder, link)).map((link) => folder.urlOf(link)))
    tally.add(
      issue(
        'unread',
        { url },
        say`This link leads out of the folder, so it was not followed.`,
        say`Copy what it points to into the folder.`,
      ),
      url,
    );

  const orphans = files.filter((path) => isTranslation(path) && !totals.linked.has(path));
  for (const path of orphans) {
    if (!prune) tally.add(faultIf(isCheck && rules !== null, orphanIssue(folder.urlOf(path))), folder.urlOf(path));
    else if (!isDryRun) folder.remove(path);
  }

  if (config) {
    const listings = {
      site,
      untouched: totals.untouched,
      listed: totals.listed.sort((a, b) => (a.url < b.url ? -1 : 1)),
    };
    const siteWide = new SiteWide(folder, task, config.rules);
    siteWide.settleSiteFile();
    siteWide.settleSitemaps(listings, new Date().toISOString().slice(0, 10));
    siteWide.settleLlms(listings);
    totals.changed.push(...siteWide.changed);
    const { rules, path } = config;
    for (const found of [
      ...siteWide.issues,
      ...unusedRules(rules, totals.used, path).map((found) => faultIf(isCheck, found)),
      ...hostingIssues(folder, files, rules, path),
    ])
      tally.add(found);
  }

  const copies = settleCompressed(folder, files, totals.changed, task);
  for (const found of copies.issues) tally.add(found, found.url);

  const nameOfPath = (path: string): string => join(directory, path);
  return {
    command: isCheck ? 'check' : 'build',
    pages: totals.pages,
    skipped: totals.skipped,
    entries: tally.entries(),
    nameOf(url): string {
      if (url === new URL(SITE_FILE_PATH, site).href) return nameOfPath(SITE_FILE_PATH);
      return isUnder(url, site) ? nameOfPath(folder.pathOf(url)) : url;
    },
    ...(!isCheck && {
      changes: {
        written: [...totals.changed, ...copies.changed].sort().map(nameOfPath),
        deleted: prune ? orphans.map(nameOfPath) : [],
        isDryRun,
      },
    }),
  };
}
