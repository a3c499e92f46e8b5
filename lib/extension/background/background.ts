import type { Browser } from 'wxt/browser';
import { browser } from 'wxt/browser';
import type { PanelView } from '../protocol/messages';
import { ignoreSilence, onMessage, sendMessage } from '../protocol/messages';
import { sceneOfReport } from '../protocol/scene';
import { fetchChoicesIn, openStores } from '../storage/stores';
import { startEngine } from '../worker/engine-host';
import { startAutoBadge } from './auto-badge';
import { setBadge } from './badge';
import { Inspector, injectPageAgent } from './inspector';

/** A script in a web page shares our extension id, so the sender's address is what tells. */
function requireOwnPage(sender: Browser.runtime.MessageSender): void {
  if (!sender.url?.startsWith(browser.runtime.getURL('/')))
    throw new Error('Only the extension’s own pages may ask for this.');
}

export function startBackground(): void {
  const engine = startEngine();
  const inspector = new Inspector(engine);
  const requestedViews = new Map<number, PanelView>();
  startAutoBadge(engine);

  async function toggleOverlay(tabId: number, isPrivate: boolean): Promise<void> {
    await injectPageAgent(tabId);
    if (await sendMessage('hideOverlay', undefined, tabId)) return;
    let message: 'showScene' | 'updateScene' = 'showScene';
    const choices = await fetchChoicesIn(openStores(isPrivate));
    await inspector.inspect(tabId, choices, false, (state) => {
      if (state.kind !== 'inspected') return;
      sendMessage(message, sceneOfReport(state.report, state.snapshot), tabId).catch(ignoreSilence);
      message = 'updateScene';
    });
  }

  onMessage('inspectTab', ({ data, sender }) => {
    requireOwnPage(sender);
    return inspector.inspect(data.tabId, data.choices, data.discover);
  });
  onMessage('requestView', ({ data, sender }) => {
    requireOwnPage(sender);
    requestedViews.set(data.windowId, data.view);
    sendMessage('viewRequested').catch(ignoreSilence);
  });
  onMessage('takeRequestedView', ({ data: windowId, sender }) => {
    requireOwnPage(sender);
    const view = requestedViews.get(windowId) ?? null;
    requestedViews.delete(windowId);
    return view;
  });
  onMessage('getSources', ({ data, sender }) => {
    requireOwnPage(sender);
    return inspector.sourcesOf(data);
  });
  onMessage('routeChanged', async ({ sender }) => {
    if (sender.tab?.id !== undefined) await setBadge(sender.tab.id, null);
  });
  browser.tabs.onRemoved.addListener((tabId) => inspector.forget(tabId));
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'toggle-overlay' && tab?.id !== undefined)
      toggleOverlay(tab.id, tab.incognito).catch(ignoreSilence);
  });
}
