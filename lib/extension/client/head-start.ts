// The popup's inspection starts before its views have loaded, and they take it over.
import { browser } from 'wxt/browser';
import { ignoreSilence, onMessage, sendMessage } from '../protocol/messages';
import type { TabState } from '../protocol/tab-state';
import { type ActiveTab, activeTab } from './active-tab';

export interface HeadStart {
  tab: Promise<ActiveTab | null>;
  /** Until a view takes it over: the inspection, and its latest state. */
  running?: { tabId: number; done: Promise<void>; state: TabState; stop(): void } | undefined;
}

// The script that starts it is bundled apart from the views.
const SHARED = Symbol.for('ames-head-start');

export function startAhead(): void {
  // Any message starts a sleeping background.
  browser.runtime.sendMessage({}).catch(ignoreSilence);
  const start: HeadStart = { tab: activeTab().then(inspect) };
  function inspect(tab: ActiveTab | null): ActiveTab | null {
    // A private window's choices are the view's own.
    if (!tab || tab.isPrivate) return tab;
    const stop = onMessage('tabInspected', ({ data }) => {
      if (start.running?.tabId === data.tabId) start.running.state = data.state;
    });
    const done = sendMessage('inspectTab', { tabId: tab.id, draw: true });
    start.running = { tabId: tab.id, done, state: { kind: 'loading' }, stop };
    return tab;
  }
  Reflect.set(globalThis, SHARED, start);
}

const headStart = (): HeadStart | undefined => Reflect.get(globalThis, SHARED);

export function firstTab(): Promise<ActiveTab | null> {
  return headStart()?.tab ?? activeTab();
}

export function takeInspection(tabId: number): HeadStart['running'] {
  const start = headStart();
  const running = start?.running;
  running?.stop();
  if (start) start.running = undefined;
  return running?.tabId === tabId ? running : undefined;
}
