// The work on one page of a folder. It runs on any thread.

import { exchangeLinks } from '../../engine/ames/head';
import { firstChangedLine, tightenedZones } from '../../engine/check/against-config';
import type { PageOutcome, Planned, Site } from '../../engine/check/page';
import { checkPage, examinePage } from '../../engine/check/page';
import { charsetOf } from '../../engine/gather/decode';
import { type Gathered, gatherPage } from '../../engine/gather/page';
import type { ParsedPage } from '../../engine/parse/page';
import { buildReport } from '../../engine/report/build';
import { finding } from '../../engine/report/command-rules';
import { readDeployment } from '../../engine/resolve/deployment';
import { from, say } from '../../engine/words/message';
import { exchangeUrlFor, isUnder } from '../../engine/write/addresses';
import type { Config } from '../../engine/write/config';
import { writeHtml } from '../../engine/write/html';
import type { Listed } from '../../engine/write/listing';
import type { Mode } from '../../engine/write/widening';
import { messageOf } from '../errors';
import { folderFiles } from './files';
import { Folder } from './folder';
import { patchBytes } from './patch-bytes';

export interface FolderTask {
  mode: Mode;
  isDryRun: boolean;
  directory: string;
  site: string;
  config: Config | null;
}

export interface FolderOutcome extends PageOutcome {
  /** The paths of the translations that it links, or may link. */
  exchanges: string[];
  /** Null where its translation should not be listed, and absent where the page was not written. */
  listed?: Listed | null;
  /** The paths that were written, or would be. */
  changed: string[];
}

const isNoIndex = ({ outline }: ParsedPage): boolean =>
  outline.metas.some(({ name, content }) => name === 'robots' && /\b(?:noindex|none)\b/i.test(content ?? ''));

class PageWorker {
  private readonly folder: Folder;
  private readonly site: Site;

  constructor(private readonly task: FolderTask) {
    this.folder = new Folder(task.directory, task.site);
    this.site = { address: task.site, config: task.config, getFile: folderFiles(this.folder) };
  }

  /** One bad page never ends the run. */
  async workOn(path: string): Promise<FolderOutcome> {
    const url = this.folder.urlOf(path);
    try {
      return await this.examine(path, await gatherPage(url, { getFile: this.site.getFile }));
    } catch (error) {
      const message = say`The page was left as it is: ${from.page.value(messageOf(error))}.`;
      const fix = say`Remove the cause, or give the page an entry of {pages} with {"publish": "skip"}.`;
      const findings = [finding(this.task.mode === 'check' ? 'unread' : 'unwritten', { message, fix })];
      const exchanges = [this.folder.pathOf(exchangeUrlFor(url, url))];
      return { url, skipped: null, isRead: false, usesAmes: false, findings, used: [], exchanges, changed: [] };
    }
  }

  private async examine(path: string, gathered: Gathered): Promise<FolderOutcome> {
    const { folder, site, task } = this;
    const { page, url } = gathered;
    // A build has only to write, but must say why it could not read a page.
    const deployment = task.mode === 'check' || !page ? readDeployment(gathered) : null;
    const { outcome, planned } = deployment
      ? await checkPage(deployment, buildReport(deployment), site)
      : await examinePage(gathered, site, task.mode);
    const unknown = outcome.skipped ? [] : [exchangeUrlFor(url, url)];
    const linked = page ? exchangeLinks(page.outline, url).map((link) => link.url) : unknown;
    const pathsOf = (urls: string[]): string[] =>
      urls.filter((one) => isUnder(one, task.site)).map((one) => folder.pathOf(one));
    if (!planned || !page) return { ...outcome, exchanges: pathsOf(linked), changed: [] };

    const { exchange, exchangeFile } = planned;
    const changed = task.mode === 'check' ? [] : await this.save(path, planned, outcome);
    const exchanges = pathsOf(task.mode === 'check' ? linked : exchange ? [exchange.url] : []);
    if (!exchange || isNoIndex(page)) return { ...outcome, exchanges, changed, listed: null };
    const { title, modified, published } = exchange.metadata;
    const isRewritten = exchangeFile.state === 'found' && changed.includes(folder.pathOf(exchange.url));
    const listed = { url: exchange.url, pageUrl: url, title, modified: modified ?? published, isRewritten };
    return { ...outcome, exchanges, changed, listed };
  }

  /** The `.ax.md` goes first, so that no page links to a file that is not there. */
  private async save(path: string, { plan, exchange, exchangeFile }: Planned, outcome: PageOutcome): Promise<string[]> {
    const { folder, site, task } = this;
    const { page, earlier } = plan.job;
    const files = new Map<string, string | Uint8Array>();
    outcome.findings.push(...tightenedZones(plan));
    if (exchange && (earlier?.manifest === null || exchangeFile.state === 'unknown')) {
      const message = say`The manifest in this {.ax.md} cannot be read, so writing over it could lose what it reserves.`;
      outcome.findings.push(
        finding('unwritten', { url: exchange.url, message, fix: say`Correct it, or delete the file.` }),
      );
    } else if (exchange && firstChangedLine(exchangeFile.text, exchange.text) >= 0)
      files.set(folder.pathOf(exchange.url), exchange.text);
    const { patches } = writeHtml(plan);
    if (patches.length) {
      const file = await site.getFile(outcome.url, 'page');
      files.set(path, patchBytes(file.bytes, page.text, charsetOf(file), patches));
    }
    if (!task.isDryRun) for (const [target, content] of files) folder.write(target, content);
    return [...files.keys()];
  }
}

export async function workOnPages({ task, paths }: { task: FolderTask; paths: string[] }): Promise<FolderOutcome[]> {
  const worker = new PageWorker(task);
  const outcomes: FolderOutcome[] = [];
  for (const path of paths) outcomes.push(await worker.workOn(path));
  return outcomes;
}
