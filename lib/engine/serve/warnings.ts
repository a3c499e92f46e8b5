import { asWarning, causeOf, type Finding } from '../report/finding';

/** `url` is the page's, without its query. */
export type OnWarning = (warning: string, url: string) => void;

const MAX_CAUSES = 500;

/** One template bug is one warning, however many requests meet it. */
export function warningOnce(onWarning: OnWarning): (findings: Finding[], url: string) => void {
  const seen = new Set<string>();
  return (findings, url) => {
    for (const found of findings) {
      if (found.severity === 'note' || seen.size >= MAX_CAUSES || seen.has(causeOf(found))) continue;
      seen.add(causeOf(found));
      onWarning(asWarning(found), url.replace(/\?.*/s, ''));
    }
  };
}

export const toConsole: OnWarning = (warning, url) => console.warn(`AMES, at ${url}: ${warning}`);
