import type { LinkTag, MetaTag } from '../ames/outline';
import type { Use } from '../ames/policy';
import type { Robots } from '../parse/robots';
import type { Message } from '../words/message';
import type { SignalCell, SignalRow } from './signals';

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

export function emptyRow(name: string, evidence: Evidence, ...places: (keyof typeof PLACE_NAMES)[]): SignalRow {
  return {
    name,
    cells: {},
    remarks: [],
    unread: places.filter((place) => evidence[place] === null).map((place) => PLACE_NAMES[place]),
  };
}

/** Across statements, a refusal wins. */
export function state(row: SignalRow, use: Use, cell: SignalCell): void {
  if (row.cells[use]?.permits !== false) row.cells[use] = cell;
}

export function remark(row: SignalRow, text: Message): void {
  if (row.remarks.length < MAX_REMARKS) row.remarks.push(text);
}
