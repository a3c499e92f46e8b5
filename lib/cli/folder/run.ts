// `ames build DIR` and `ames check DIR`. A check plans what a build would write, and compares.

import { basename, join } from 'node:path';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { Tally } from '../../engine/check/tally';
import { unusedSettings } from '../../engine/check/unused';
import { finding } from '../../engine/report/command-rules';
import type { Finding } from '../../engine/report/finding';
import { say } from '../../engine/words/message';
import { isUnder } from '../../engine/write/addresses';
import { isTranslation, type Listed } from '../../engine/write/listing';
import type { ConfigFile } from '../config';
import { UsageError } from '../errors';
import type { OnProgress, Result } from '../result';
import { settleCompressed } from './compressed';
import { Folder, isPagePath } from './folder';
import { hostingFindings } from './hosting';
import type { FolderTask } from './page-task';
import { SiteWide } from './site-wide';
import { forEachPage } from './threads';

export interface FolderRun extends Pick<FolderTask, 'mode' | 'isDryRun' | 'directory' | 'site'> {
  configFile: ConfigFile | null;
  prune: boolean;
}

/** What fails a check against the config only warns a build, which has still done its job. */
const faultIf = (isFault: boolean, found: Finding): Finding => (isFault ? found : { ...found, severity: 'warning' });

const ORPHAN = {
  message: say`No page links to this file, but it is still public.`,
  fix: say`Delete it, or run {ames build --prune}.`,
};
const LINK_OUT = {
  message: say`This link leads out of the folder, so it was not followed.`,
  fix: say`Copy what it points to into the folder.`,
};

/** A link to a file or folder inside this one is covered there. */
function leadsOut(folder: Folder, link: string): boolean {
  try {
    return !folder.stat(link);
  } catch {
    return isPagePath(link) || !basename(link).includes('.');
  }
}

export async function runOnFolder({ configFile, prune, ...run }: FolderRun, onProgress: OnProgress): Promise<Result> {
  const { directory, site, mode, isDryRun } = run;
  const folder = new Folder(directory, site);
  const { files, links } = folder.list();
  const paths = files.filter(isPagePath);
  const config = configFile?.config ?? null;
  const isCheck = mode === 'check';
  const task: FolderTask = { ...run, config };

  const tally = new Tally(config?.rules);
  const [linked, untouched] = [new Set<string>(), new Set<string>()];
  const listed: Listed[] = [];
  const changed: string[] = [];
  let done = 0;
  await forEachPage(task, paths, (outcome) => {
    tally.addPage(outcome);
    for (const path of outcome.exchanges) linked.add(path);
    if (outcome.listed === undefined) for (const path of outcome.exchanges) untouched.add(path);
    if (outcome.listed) listed.push(outcome.listed);
    changed.push(...outcome.changed);
    onProgress(++done, paths.length);
  });
  if (!tally.pages)
    throw new UsageError(
      `${directory} has no pages. Give the folder that your site’s generator writes, after it has run.`,
    );
  if (isCheck) tally.requireAmes(folder.urlOf('/'));
  for (const link of links) if (leadsOut(folder, link)) tally.add([finding('unread', LINK_OUT)], folder.urlOf(link));

  const orphans = files.filter((path) => isTranslation(path) && !linked.has(path));
  for (const path of orphans) {
    if (!prune) tally.add([faultIf(isCheck && config !== null, finding('file-orphaned', ORPHAN))], folder.urlOf(path));
    else if (!isDryRun) folder.remove(path);
  }

  if (configFile) {
    const listings = { site, untouched, listed: listed.sort((a, b) => (a.url < b.url ? -1 : 1)) };
    const siteWide = new SiteWide(folder, task, configFile.config);
    siteWide.settleSiteFile();
    siteWide.settleSitemaps(listings, new Date().toISOString().slice(0, 10));
    siteWide.settleLlms(listings);
    changed.push(...siteWide.changed);
    tally.add(siteWide.findings);
    tally.add(unusedSettings(configFile.config, tally.used, configFile.path).map((found) => faultIf(isCheck, found)));
    tally.add(hostingFindings(folder, files, configFile));
  }

  const copies = settleCompressed(folder, files, changed, task);
  for (const found of copies.findings) tally.add([found], found.url);

  const nameOfPath = (path: string): string => join(directory, path);
  return {
    command: isCheck ? 'check' : 'build',
    pages: tally.pages,
    skipped: tally.skipped,
    findings: tally.findings(),
    nameOf(url): string {
      if (url === new URL(SITE_FILE_PATH, site).href) return nameOfPath(SITE_FILE_PATH);
      return isUnder(url, site) ? nameOfPath(folder.pathOf(url)) : url;
    },
    ...(!isCheck && {
      changes: {
        written: [...changed, ...copies.changed].sort().map(nameOfPath),
        deleted: prune ? orphans.map(nameOfPath) : [],
        isDryRun,
      },
    }),
  };
}
