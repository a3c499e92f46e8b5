import { proxy } from 'comlink';
import { browser } from 'wxt/browser';
import type { LivePage } from '../ames/outline';
import { type Report, type Sources, withSurroundings } from '../ames/report';
import { carriesToken } from '../ames/tokens';
import { isWebUrl, requestUrl } from '../ames/urls';
import { failedDownload, type GetFile } from '../gather/download';
import { badgeFor, setBadge } from './badge';
import type { Engine } from './engine';
import { scopedFetcher } from './fetching';
import { ignoreSilence, sendMessage } from './messages';
import { refetchableUrls, signedInOrigins, stagingHosts } from './storage';
import { type Obstacle, obstacleAt, type TabState } from './tab-state';

const KEPT_SOURCES = 3;

export async function injectPageAgent(tabId: number): Promise<void> {
  await browser.scripting.executeScript({ target: { tabId }, files: ['/page.js'], injectImmediately: true });
}

async function readTab(tabId: number): Promise<{ live: LivePage; snapshot: string } | Obstacle> {
  try {
    await injectPageAgent(tabId);
    const { live: json, snapshot, contentType } = await sendMessage('readPage', undefined, tabId);
    const live: LivePage = JSON.parse(json);
    if (!isWebUrl(live.url)) return obstacleAt(live.url);
    if (!contentType.includes('html')) return contentType === 'application/pdf' ? 'pdf' : 'not-html';
    return { live, snapshot };
  } catch {
    return obstacleAt((await browser.tabs.get(tabId).catch(ignoreSilence))?.url);
  }
}

async function fetcherFor(tabId: number, pageUrl: string): Promise<GetFile> {
  const { origin } = new URL(pageUrl);
  const [signedIn, refetchable] = await Promise.all([signedInOrigins.getValue(), refetchableUrls.getValue()]);
  const getFile = scopedFetcher({ origin, tabId, signedIn: signedIn.includes(origin) });
  const needsConsent = carriesToken(pageUrl) && !refetchable.includes(pageUrl);
  return async (url, kind) =>
    needsConsent && url === pageUrl ? failedDownload(url, kind, 'needs-consent') : getFile(url, kind);
}

/** Inspects tabs, and tells the badge and every open view what it finds. */
export class Inspector {
  private readonly latestRun = new Map<number, symbol>();
  private readonly sources = new Map<string, Sources>();

  constructor(private readonly engine: Engine) {}

  sourcesOf(snapshot: string): Sources | null {
    return this.sources.get(snapshot) ?? null;
  }

  forget(tabId: number): void {
    this.latestRun.delete(tabId);
  }

  async inspect(tabId: number, discover = false, onState?: (state: TabState) => void): Promise<void> {
    const run = Symbol();
    this.latestRun.set(tabId, run);
    const publish = (state: TabState): void => {
      if (this.latestRun.get(tabId) !== run) return;
      sendMessage('tabInspected', { tabId, state }).catch(ignoreSilence);
      if (state.kind === 'inspected' && state.report.files.page.state !== 'pending')
        void setBadge(tabId, badgeFor(state.report));
      onState?.(state);
    };

    const tab = await readTab(tabId);
    if (typeof tab === 'string') return publish({ kind: 'unreadable', obstacle: tab });
    const { live, snapshot } = tab;
    // In order, and only while the tab still shows the page that was read.
    let queue = Promise.resolve();
    const publishReport = (report: Report, finished = false): Promise<void> => {
      queue = queue.then(async () => {
        if (await sendMessage('isCurrent', snapshot, tabId).catch(ignoreSilence))
          publish({ kind: 'inspected', report, snapshot, finished });
      });
      return queue;
    };

    try {
      const { origin } = new URL(live.url);
      const [getFile, hosts] = await Promise.all([fetcherFor(tabId, requestUrl(live.url)), stagingHosts.getValue()]);
      const staging = hosts[origin] ? { origin, host: hosts[origin] } : null;
      const { report, sources, subject } = await this.engine.inspectTab(
        live,
        staging,
        proxy(getFile),
        proxy(publishReport),
      );
      this.sources.set(snapshot, sources);
      for (const old of [...this.sources.keys()].slice(0, -KEPT_SOURCES)) this.sources.delete(old);
      await publishReport(report, true);
      const surroundings = await this.engine.readSurroundings(subject, discover, proxy(getFile));
      await publishReport(withSurroundings(report, surroundings), true);
    } catch (error) {
      publish({ kind: 'unreadable', obstacle: 'failed' });
      throw error;
    }
  }
}
