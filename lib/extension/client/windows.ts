import { browser } from 'wxt/browser';
import { ignoreSilence, onMessage, type PanelView, sendMessage, type ViewRequest } from '../protocol/messages';
import type { ActiveTab } from './active-tab';

export { activeTab } from './active-tab';
export { firstTab } from './head-start';

export function onTabSwitch(listener: () => void): () => void {
  browser.tabs.onActivated.addListener(listener);
  return () => browser.tabs.onActivated.removeListener(listener);
}

/** Call it in a click handler, before any `await`. */
export async function openPanel({ windowId }: ActiveTab, view: PanelView): Promise<void> {
  const firefox = browser as unknown as { sidebarAction: { open(): Promise<void> } };
  // Sent first, because the opening panel may close the popup.
  const requesting = sendMessage('requestView', { windowId, view, at: Date.now() });
  const opening = import.meta.env.FIREFOX ? firefox.sidebarAction.open() : browser.sidePanel.open({ windowId });
  await Promise.all([requesting, opening]);
}

/** Tells a window's panel of the view that it was opened for, and of each one asked for later. */
export function onViewRequest(windowId: number, listener: (request: ViewRequest) => void): () => void {
  const take = (): void =>
    void sendMessage('takeRequestedView', windowId).then((request) => request && listener(request), ignoreSilence);
  take();
  return onMessage('viewRequested', take);
}

export async function openAudit(origin: string): Promise<void> {
  await browser.tabs.create({ url: `/audit.html?${new URLSearchParams({ site: origin })}` });
}

/** `host` is offered as a site for the automatic badge. */
export async function openOptions(host: string): Promise<void> {
  await browser.tabs.create({ url: `/options.html?${new URLSearchParams({ host })}` });
}

export async function openShortcutSettings(): Promise<void> {
  const firefox = browser.commands as unknown as { openShortcutSettings(): Promise<void> };
  if (import.meta.env.FIREFOX) await firefox.openShortcutSettings();
  else await browser.tabs.create({ url: 'chrome://extensions/shortcuts' });
}
