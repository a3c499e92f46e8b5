import type { Glance } from '../protocol/messages';
import { firstUrl } from './route';

/** Enough to start fetching by, without reading the page. */
export function glance(): Glance {
  const link = document.querySelector<HTMLLinkElement>('link[rel~="alternate" i][href*=".ax.md"]');
  return {
    url: location.href,
    contentType: document.contentType,
    // After a move within an app, the link may still be the first page's.
    exchangeUrl: link && !firstUrl() ? link.href : '',
  };
}
