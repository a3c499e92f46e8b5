import type { LinkTag, MetaTag } from '../ames/outline';
import type { Use } from '../ames/policy';
import type { Robots } from '../parse/robots';
import type { Message, Origin } from '../words/message';
import type { SignalCell, SignalRow, Statement } from './signals';

export interface ServedHead {
  headers: Record<string, string>;
  metas: MetaTag[];
  links: LinkTag[];
}

/** Each part is null where it could not be read. An absent file is an empty one. */
export interface Evidence {
  url: string;
  page: ServedHead | null;
  robots: Robots | null;
  tdmrep: string | null;
}

const PLACE_NAMES = { page: 'the page that agents get', robots: 'robots.txt', tdmrep: 'tdmrep.json' };
const MAX_REMARKS = 8;
const MAX_ALIKE = 8;

export function emptyRow(name: string, evidence: Evidence, ...places: (keyof typeof PLACE_NAMES)[]): SignalRow {
  return {
    name,
    cells: {},
    statements: [],
    remarks: [],
    unread: places.filter((place) => evidence[place] === null).map((place) => PLACE_NAMES[place]),
  };
}

/** Across statements, a refusal wins. Of many that say the same, the first few are kept. */
export function addStatement(row: SignalRow, statement: Omit<Statement, 'signal'>): void {
  const { use, answer, text, source } = statement;
  const alike = row.statements.filter((other) => other.use === use && other.answer === answer);
  if (alike.length >= MAX_ALIKE || alike.some((other) => other.text === text && other.source === source)) return;
  row.statements.push({ signal: row.name, ...statement });
  if (answer !== 'terms' && row.cells[use]?.permits !== false)
    row.cells[use] = { permits: answer === 'yes', text, source };
}

export function state(row: SignalRow, use: Use, { permits, text, source }: SignalCell, from: Origin = 'page'): void {
  addStatement(row, { use, answer: permits ? 'yes' : 'no', text, source, from });
}

export function remark(row: SignalRow, text: Message): void {
  if (row.remarks.length < MAX_REMARKS) row.remarks.push(text);
}
