// The words that every format shares.

import { countWith } from '../../engine/check/tally';
import type { Finding } from '../../engine/report/finding';
import { SEVERITIES } from '../../engine/report/finding';
import { countOf } from '../../engine/words/phrases';
import type { Result } from '../result';

const MAX_NAMED = 3;

export function placeOf({ url = '', line, column }: Finding, { nameOf }: Result): string {
  return [nameOf(url), line, line && column].filter(Boolean).join(':');
}

export const pageCount = ({ rule, pages = [] }: Finding): string =>
  pages.length ? countOf(pages.length, rule === 'file-orphaned' ? 'file' : 'page') : '';

/** The first few of a finding's other pages, and how many more there are. */
export function otherPages({ pages = [] }: Finding, { nameOf }: Result): { named: string[]; more: number } {
  return { named: pages.slice(1, 1 + MAX_NAMED).map(nameOf), more: Math.max(0, pages.length - 1 - MAX_NAMED) };
}

export function summaryOf({ command, pages, skipped, findings, changes }: Result): string {
  const causes = Object.entries(skipped).map(([cause, count]) => `${count} ${cause}`);
  const counts = SEVERITIES.map((severity) => countOf(countWith(findings, severity), severity));
  const sentences = [
    `${command === 'check' ? 'Checked' : 'Read'} ${countOf(pages, 'page')}${causes.length ? ` (left out: ${causes.join(', ')})` : ''}.`,
  ];
  if (changes) {
    const { written, deleted, isDryRun } = changes;
    const deletions = deleted.length ? ` and ${isDryRun ? 'delete' : 'deleted'} ${deleted.length}` : '';
    const isSame = !written.length && !deleted.length;
    sentences.push(
      isSame
        ? 'Nothing to change.'
        : `${isDryRun ? 'Would write' : 'Wrote'} ${countOf(written.length, 'file')}${deletions}.`,
    );
  }
  return [...sentences, `${counts.join(', ')}.`].join(' ');
}
