// What release 0.1.0 stored of Create, a draft for each page. None is written any more.
import { browser } from 'wxt/browser';
import type { Draft } from '../../engine/create/draft';

export interface Drafts {
  /** By the page's address. */
  list(): Promise<Record<string, Draft>>;
  remove(url: string): Promise<void>;
}

const PREFIX = 'draft:';

export const drafts: Drafts = {
  async list(): Promise<Record<string, Draft>> {
    const stored = Object.entries(await browser.storage.local.get<Record<string, Draft>>(null));
    // Beside each draft is a record of its version, which has only `v`.
    const found = stored.filter(
      ([key, value]) => key.startsWith(PREFIX) && Object.keys(value).some((one) => one !== 'v'),
    );
    return Object.fromEntries(found.map(([key, draft]) => [key.slice(PREFIX.length), draft]));
  },
  remove: (url) => browser.storage.local.remove([PREFIX + url, `${PREFIX}${url}$`]),
};
