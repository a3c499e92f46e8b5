// The work on one page of a folder. It runs on any thread.
import { exchangeLinks, hasAmesMarkup } from '../../engine/ames/head';
import type { Stated } from '../../engine/ames/policy';
import { compareWithWritten, firstChangedLine } from '../../engine/check/against-rules';
import { type Issue, issue } from '../../engine/check/issue';
import { type SkipCause, whyNotAPage } from '../../engine/check/not-a-page';
import { withoutOwnTranslation } from '../../engine/check/own-translation';
import { reportIssues } from '../../engine/check/report-issues';
import { usedRules } from '../../engine/check/unused-rules';
import { type Purpose, writerIssues } from '../../engine/check/writer-issues';
import { charsetOf } from '../../engine/gather/decode';
import type { Download, GetFile } from '../../engine/gather/download';
import { type Gathered, gatherPage } from '../../engine/gather/page';
import type { ParsedPage } from '../../engine/parse/page';
import { reportWithSignals } from '../../engine/report/inspect';
import { readDeployment } from '../../engine/resolve/deployment';
import { from, say } from '../../engine/words/message';
import { exchangeUrlFor, isUnder, pathOnSite } from '../../engine/write/addresses';
import type { Listed } from '../../engine/write/listing';
import { type WrittenPage, writePage } from '../../engine/write/page';
import { type Settings, settingsFor } from '../../engine/write/settings';
import type { SiteRules } from '../../engine/write/site-rules';
import { messageOf } from '../errors';
import { folderFiles } from './files';
import { Folder } from './folder';
import { patchBytes } from './patch-bytes';

export interface FolderTask {
  purpose: Purpose;
  isDryRun: boolean;
  directory: string;
  site: string;
  rules: SiteRules | null;
  siteDefault: Stated | null;
}

export interface PageOutcome {
  url: string;
  skipped?: SkipCause | undefined;
  declares?: boolean;
  issues: Issue[];
  /** The paths of the translations that it links, or may link. */
  linked: string[];
  /** Null where its translation should not be listed, and absent where the page was not written. */
  listed?: Listed | null;
  /** The paths that were written, or would be. */
  changed: string[];
  /** The rules' selectors and patterns that it matches. */
  used: string[];
}

interface PageWork {
  task: FolderTask;
  folder: Folder;
  getFile: GetFile;
  path: string;
  gathered: Gathered;
  outcome: PageOutcome;
}

const isNoIndex = ({ outline }: ParsedPage): boolean =>
  outline.metas.some(({ name, content }) => name === 'robots' && /\b(?:noindex|none)\b/i.test(content ?? ''));

/** The `.ax.md` goes first, so that no page links to a file that is not there. */
async function save(
  { task, folder, getFile, path, outcome }: PageWork,
  page: ParsedPage,
  written: WrittenPage,
  present: string | null,
): Promise<void> {
  const { exchange, patches, isEarlierUnreadable } = written;
  const files: [string, string | Uint8Array][] = [];
  if (exchange && isEarlierUnreadable) {
    const message = say`The manifest in this ${from.user.name('.ax.md')} is not valid YAML, so writing over it could lose what it reserves.`;
    outcome.issues.push(issue('unwritten', { url: exchange.url }, message, say`Correct it, or delete the file.`));
  } else if (exchange && (present === null || firstChangedLine(present, exchange.text) >= 0))
    files.push([folder.pathOf(exchange.url), exchange.text]);
  if (patches.length) {
    const file: Download = await getFile(outcome.url, 'page');
    files.push([path, patchBytes(file.bytes, page.text, charsetOf(file), patches)]);
  }
  for (const [target, content] of files) {
    if (!task.isDryRun) folder.write(target, content);
    outcome.changed.push(target);
  }
}

async function applyRules(
  work: PageWork,
  page: ParsedPage,
  rules: SiteRules,
  settings: Settings,
): Promise<WrittenPage> {
  const { task, folder, gathered, outcome } = work;
  const { url } = outcome;
  const exchangePath = folder.pathOf(exchangeUrlFor(url, url));
  const present = folder.readText(exchangePath);
  const earlier = present ?? gathered.linked?.file.text;
  const { purpose, siteDefault } = task;
  const written = writePage({ page, url, rules, settings, earlier, siteDefault, widen: purpose === 'widen' });
  const { exchange } = written;
  outcome.issues.push(...writerIssues(page, written, url, purpose));
  if (exchange?.text.includes('\uFFFD')) {
    const message = say`The page has bytes that are not valid in its encoding, so its translation has “\uFFFD” in their place.`;
    outcome.issues.push(
      issue(
        'translation-incomplete',
        { url },
        message,
        say`Save it as UTF-8, or name its encoding in {<meta charset>}.`,
      ),
    );
  }
  outcome.used = usedRules(settings, written);
  if (purpose === 'check') outcome.issues.push(...compareWithWritten(page, written, url, present));
  else {
    await save(work, page, written, present);
    outcome.linked = exchange ? [exchangePath] : [];
  }
  const isRewritten = present !== null && outcome.changed.includes(exchangePath);
  outcome.listed =
    exchange && !isNoIndex(page)
      ? { url: exchange.url, pageUrl: url, title: exchange.title, modified: exchange.modified, isRewritten }
      : null;
  return written;
}

async function workOnPage(work: PageWork): Promise<void> {
  const { task, folder, getFile, gathered, outcome } = work;
  const { page, url } = gathered;
  if (page)
    outcome.linked = exchangeLinks(page.outline, url).flatMap((link) =>
      isUnder(link.url, task.site) ? folder.pathOf(link.url) : [],
    );
  const settings = task.rules && settingsFor(task.rules, url);
  outcome.used = settings?.patterns ?? [];
  const skipped =
    settings?.publish === 'skip' ? 'skipped by the rules' : whyNotAPage(pathOnSite(url, task.site), gathered);
  outcome.skipped = skipped ?? undefined;
  if (skipped && !page) outcome.linked = [];
  // What a page that the rules skip declares by itself is still public.
  const declaresAnyway = skipped === 'skipped by the rules' && page && hasAmesMarkup(page.outline);
  if (skipped && !declaresAnyway) return;
  const written =
    page && task.rules && settings && !skipped ? await applyRules(work, page, task.rules, settings) : null;
  if (page && task.purpose !== 'check') return;
  // The writer gives the tree the attributes that it should have, so a page that lacks any is read afresh.
  const asServed = written?.patches.length
    ? await gatherPage(url, { getFile })
    : withoutOwnTranslation(gathered, written?.exchange?.text);
  const report = await reportWithSignals(readDeployment(asServed), getFile);
  outcome.issues.push(...reportIssues(report).filter(({ rule }) => page || rule === 'unread'));
  outcome.declares = report.usesAmes;
}

/** One bad page never ends the run. */
export async function workOnPages({ task, paths }: { task: FolderTask; paths: string[] }): Promise<PageOutcome[]> {
  const folder = new Folder(task.directory, task.site);
  const getFile = folderFiles(folder);
  const outcomes: PageOutcome[] = [];
  for (const path of paths) {
    const url = folder.urlOf(path);
    const outcome: PageOutcome = {
      url,
      issues: [],
      linked: [folder.pathOf(exchangeUrlFor(url, url))],
      changed: [],
      used: [],
    };
    outcomes.push(outcome);
    try {
      await workOnPage({ task, folder, getFile, path, outcome, gathered: await gatherPage(url, { getFile }) });
    } catch (error) {
      const message = say`The page was left as it is: ${from.page.value(messageOf(error))}.`;
      const fix = say`Remove the cause, or give the page an entry of {pages} with {"publish": "skip"}.`;
      outcome.issues.push(issue(task.purpose === 'check' ? 'unread' : 'unwritten', { url }, message, fix));
    }
  }
  return outcomes;
}
