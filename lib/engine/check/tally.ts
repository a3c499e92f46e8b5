// Gathers a site's issues, so that one template bug is one entry.

import { sortFindings } from '../report/grouping';
import type { Severity } from '../rules/rule';
import { keyOf } from '../words/message';
import type { SiteRules } from '../write/site-rules';
import { FIXED_CHECKS, type Issue } from './issue';

/** An issue as it stands on the first of its pages. */
export interface Entry extends Issue {
  /** The addresses of the pages that have it, in order. Empty for an issue of the site as a whole. */
  pages: string[];
}

const MAX_CAUSES_PER_RULE = 10;

/** Names and our own spellings tell two causes apart. Quotations, addresses and counts differ from page to page. */
function causeOf({ message }: Issue): string {
  return keyOf(
    message.flatMap((part) => {
      if (typeof part === 'string') return part.replace(/[\d,]+|s\b/g, '');
      return part.kind === 'name' || part.kind === 'code' ? part.text : [];
    }),
  );
}

interface Cause {
  first: Issue;
  firstPage: string;
  pages: Set<string>;
}

export class Tally {
  private readonly byRule = new Map<string, Map<string, Cause>>();

  constructor(private readonly severities: SiteRules['rules'] = {}) {}

  add(found: Issue, page = ''): void {
    const severity = FIXED_CHECKS.includes(found.rule)
      ? found.severity
      : (this.severities?.[found.rule] ?? found.severity);
    if (severity === 'off') return;
    const causes = this.byRule.get(found.rule) ?? new Map<string, Cause>();
    this.byRule.set(found.rule, causes);
    const key = page ? causeOf(found) : keyOf([found.url, ...found.message]);
    const cause = causes.get(key) ?? { first: { ...found, severity }, firstPage: page, pages: new Set() };
    // Pages arrive in any order, and the output should not depend on it.
    if (page < cause.firstPage) Object.assign(cause, { first: { ...found, severity }, firstPage: page });
    if (page) cause.pages.add(page);
    causes.set(key, cause);
  }

  /** A rule's rarest causes on pages are merged into the last that is listed. */
  entries(): Entry[] {
    const entries = [...this.byRule]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, causes]) => {
        const ranked = [...causes.values()].sort(
          (a, b) => b.pages.size - a.pages.size || a.firstPage.localeCompare(b.firstPage),
        );
        const onPages = ranked.filter(({ pages }) => pages.size);
        const rest = onPages.splice(MAX_CAUSES_PER_RULE);
        for (const { pages } of rest) for (const page of pages) onPages.at(-1)?.pages.add(page);
        return [...onPages, ...ranked.filter(({ pages }) => !pages.size)];
      });
    return sortFindings(entries.map(({ first, pages }) => ({ ...first, pages: [...pages].sort() })));
  }
}

export const countWith = (entries: Entry[], severity: Severity): number =>
  entries.filter((entry) => entry.severity === severity).length;
