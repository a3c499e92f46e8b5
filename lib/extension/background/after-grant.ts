import { browser } from 'wxt/browser';
import { ignoreSilence, sendMessage } from '../protocol/messages';

/**
 * Has the tab in front inspected again once the user allows a host. An open view does that itself, with its own
 * choices. Chromium's prompt closes the popup, and may outlast the background, so nothing is remembered about who asked.
 */
export function inspectAfterGrants(inspect: (tabId: number, isPrivate: boolean) => Promise<void>): void {
  async function onGrant(): Promise<void> {
    const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
    if (tab?.id === undefined) return;
    if (await sendMessage('accessGranted', tab.id).catch(ignoreSilence)) return;
    // Only a page that was inspected has our script to answer.
    await sendMessage('isCurrent', '', tab.id);
    await inspect(tab.id, tab.incognito);
  }
  browser.permissions.onAdded.addListener(() => void onGrant().catch(ignoreSilence));
}
