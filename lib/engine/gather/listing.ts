import type { Message } from '../words/message';

export interface Listing {
  state: 'listed' | 'unlisted' | 'no-file' | 'cannot-tell';
  /** Why the search was partial. */
  reason?: Message;
}

/** Whether a `.ax.md` can be found without its page. */
export interface Discovery {
  url: string;
  sitemap: Listing & { lastmod: string | null };
  llms: Listing;
}
