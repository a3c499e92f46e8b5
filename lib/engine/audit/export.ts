import Papa from 'papaparse';
import { USES } from '../ames/policy';
import { secretsIn } from '../ames/tokens';
import { redactUses } from '../report/redact';
import { Redactor } from '../report/redactor';
import { type Audit, type AuditOptions, type AuditRow, answersOf, isUnread, pagesAmong } from './audit';
import { summarise } from './summary';

const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const COLUMNS = [
  ...'url title policy layer wider_than_site translation sitemap errors warnings rules problem'.split(' '),
  ...USES,
  'omitted',
  'found_by',
];
/** Papa Parse builds its text from tiny pieces, which are cheap to collect only while they are few. */
const BATCH = 200;

type SharedRow = AuditRow & { omitted?: string[] };

/** Addresses from a sitemap or `llms.txt` are the site's own, and stay whole. A pasted one may hold a token. */
function redactRow(row: AuditRow, { source, withCookies }: AuditOptions): SharedRow {
  const secrets = source === 'list' ? secretsIn(row.url).filter(({ kind }) => kind !== 'value') : [];
  const redactor = new Redactor(withCookies, secrets);
  return redactor.declare({
    ...row,
    url: redactor.withoutSecrets(row.url),
    title: redactor.read('page', row.title, ''),
    uses: row.uses && redactUses(row.uses, 'page', redactor),
  });
}

function shareable({ options }: Audit, rows: readonly AuditRow[], withPrivate: boolean): SharedRow[] {
  const ordered = pagesAmong(rows).sort((a, b) => a.index - b.index);
  return withPrivate ? ordered : ordered.map((row) => redactRow(row, options));
}

export function auditAsJson(audit: Audit, rows: readonly AuditRow[], withPrivate: boolean): string {
  const { formatVersion, createdAt, total, options } = audit;
  return JSON.stringify(
    {
      formatVersion,
      site: options.origin,
      createdAt,
      planned: total - (rows.length - pagesAmong(rows).length),
      unread: rows.filter(isUnread).length,
      summary: summarise(pagesAmong(rows)),
      pages: shareable(audit, rows, withPrivate),
    },
    null,
    2,
  );
}

function cellsOf(row: SharedRow): unknown[] {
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
    row.omitted?.join('; '),
    row.foundBy,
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
