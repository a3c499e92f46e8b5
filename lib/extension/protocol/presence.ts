// A view that is being closed cannot be relied on to say so, but its port always ends. The port runs straight to the
// page, so a sleeping background makes no difference.
import { browser } from 'wxt/browser';

/** Tells a tab's page that a view is showing this snapshot, until the view closes or calls the result. */
export function attend(tabId: number, snapshot: string): () => void {
  const port = browser.tabs.connect(tabId, { name: snapshot });
  // The page may go first. Chrome logs that as an error unless it is read.
  port.onDisconnect.addListener(() => browser.runtime.lastError);
  return () => port.disconnect();
}

export function onLastViewGone(listener: (snapshot: string) => void): void {
  let views = 0;
  browser.runtime.onConnect.addListener((port) => {
    views++;
    port.onDisconnect.addListener(() => --views === 0 && listener(port.name));
  });
}
