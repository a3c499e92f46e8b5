import { browser } from 'wxt/browser';

export interface ActiveTab {
  id: number;
  windowId: number;
  isPrivate: boolean;
}

export async function activeTab(): Promise<ActiveTab | null> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  return tab?.id === undefined ? null : { id: tab.id, windowId: tab.windowId, isPrivate: tab.incognito };
}
