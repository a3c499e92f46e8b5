// The words that every format shares.

import { countWith } from '../../engine/check/tally';
import type { Finding } from '../../engine/report/finding';
import { SEVERITIES } from '../../engine/report/finding';
import { clip } from '../../engine/text/strings';
import { countOf, describeCount } from '../../engine/words/phrases';
import type { Result } from '../result';

const MAX_NAMED = 3;

export function placeOf(
  { url = '', line, column }: Pick<Finding, 'url' | 'line' | 'column'>,
  { nameOf }: Result,
): string {
  return [nameOf(url), line, line && column].filter(Boolean).join(':');
}

/** The line of the page, for a fault between it and its `.ax.md`. */
export function otherPlaceOf({ counterpart, pages: [url] = [] }: Finding, result: Result): string | null {
  if (!url || counterpart?.file !== 'page' || !counterpart.line) return null;
  return placeOf({ ...counterpart, url }, result);
}

export const pageCount = ({ rule, pages = [] }: Finding): string =>
  pages.length ? countOf(pages.length, rule === 'file-orphaned' || rule === 'text-exposed' ? 'file' : 'page') : '';

/** The first few of a finding's other pages, and how many more there are. */
export function otherPages({ pages = [] }: Finding, { nameOf }: Result): { named: string[]; more: number } {
  return { named: pages.slice(1, 1 + MAX_NAMED).map(nameOf), more: Math.max(0, pages.length - 1 - MAX_NAMED) };
}

function describeChanges({ written, deleted, isDryRun, isStopped }: NonNullable<Result['changes']>): string {
  if (isStopped) return 'No file was changed, because a restriction could not be applied.';
  if (!written.length && !deleted.length) return 'Nothing to change.';
  const deletions = deleted.length ? ` and ${isDryRun ? 'delete' : 'deleted'} ${deleted.length}` : '';
  return `${isDryRun ? 'Would write' : 'Wrote'} ${countOf(written.length, 'file')}${deletions}.`;
}

/** Each has a row of headings first. */
export function publishedTables({ published }: Result): string[][][] {
  if (!published) return [];
  const { policies, restrictions, heldBack } = published;
  const tables = [
    [
      ['Policy', 'Pages', 'With text', 'Without', 'Listed', 'Unlisted'],
      ...policies.map((row) => [
        row.policy,
        ...[row.pages, row.withText, row.withoutText, row.listed, row.unlisted].map(describeCount),
      ]),
    ],
    [
      ['Restriction', 'Pages'],
      ...restrictions.map(({ field, text, pages }) => [`${field} ${clip(text, 60)}`, describeCount(pages)]),
    ],
    [
      ['Held back', 'Pages'],
      ...heldBack.map(({ what, reason, pages }) => [
        `${what === 'text' ? 'No text' : 'Not listed'}: ${reason}`,
        describeCount(pages),
      ]),
    ],
  ];
  return tables.filter((rows) => rows.length > 1);
}

export function summaryOf({ command, pages, skipped, findings, changes }: Result): string {
  const causes = Object.entries(skipped).map(([cause, count]) => `${count} ${cause}`);
  const counts = SEVERITIES.map((severity) => countOf(countWith(findings, severity), severity));
  const sentences = [
    `${command === 'check' ? 'Checked' : 'Read'} ${countOf(pages, 'page')}${causes.length ? ` (left out: ${causes.join(', ')})` : ''}.`,
  ];
  if (changes) sentences.push(describeChanges(changes));
  return [...sentences, `${counts.join(', ')}.`].join(' ');
}
