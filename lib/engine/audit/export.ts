import Papa from 'papaparse';
import { USES } from '../ames/policy';
import { redactUrls } from '../report/redact';
import { type Audit, type AuditRow, answersOf } from './audit';
import { summarise } from './summary';

const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const COLUMNS = [
  ...'url title policy layer wider_than_site translation sitemap errors warnings rules problem'.split(' '),
  ...USES,
];
/** Papa Parse builds its text from tiny pieces, which are cheap to collect only while they are few. */
const BATCH = 200;

function shareable({ options }: Audit, rows: readonly AuditRow[], withPrivate: boolean): AuditRow[] {
  const ordered = rows.toSorted((a, b) => a.index - b.index);
  if (withPrivate) return ordered;
  return ordered.map((row) => ({
    ...row,
    url: redactUrls(row.url),
    title: options.withCookies ? '' : redactUrls(row.title),
  }));
}

export function auditAsJson(audit: Audit, rows: readonly AuditRow[], withPrivate: boolean): string {
  const { formatVersion, createdAt, total, options } = audit;
  return JSON.stringify(
    {
      formatVersion,
      site: options.origin,
      createdAt,
      planned: total,
      summary: summarise(rows),
      pages: shareable(audit, rows, withPrivate),
    },
    null,
    2,
  );
}

function cellsOf(row: AuditRow): unknown[] {
  const answers = answersOf(row);
  return [
    row.url,
    row.title,
    row.policy,
    row.layer,
    row.wider.join(' '),
    row.translation,
    row.listing,
    row.errors,
    row.warnings,
    row.faults.map(({ rule }) => rule).join(' '),
    row.problem,
    ...USES.map((use) => answers[use].state),
  ];
}

function csvLines(table: unknown[][]): string {
  // A spreadsheet that splits on semicolons or tabs could start a cell in the middle of a title.
  return `${Papa.unparse(table, { escapeFormulae: FORMULA })}\r\n`.replace(/([;\t]\s*)(?=[=+\-@])/g, "$1'");
}

export function auditAsCsv(audit: Audit, rows: readonly AuditRow[], withPrivate: boolean): string {
  const pages = shareable(audit, rows, withPrivate);
  // The byte order mark tells spreadsheets that this is UTF-8.
  let csv = `\uFEFF${csvLines([COLUMNS])}`;
  for (let at = 0; at < pages.length; at += BATCH) csv += csvLines(pages.slice(at, at + BATCH).map(cellsOf));
  return csv;
}
