// Where the page that agents get could not be read, the tab's own tags still tell something.

import type { Part } from '../words/message';
import { PLACE_NAMES } from './evidence';
import type { SignalRow, Statement } from './signals';

function seenInTab<Said extends Statement>(said: Said): Said {
  return said.from === 'page' ? { ...said, from: 'tab', source: `${said.source}, in your browser` } : said;
}

function partInTab(part: Part): Part {
  return typeof part !== 'string' && 'from' in part && part.from === 'page' ? { ...part, from: 'tab' } : part;
}

export function asSeenInTab(row: SignalRow): SignalRow {
  return {
    ...row,
    statements: row.statements.map(seenInTab),
    ...(row.addressed && { addressed: row.addressed.map(seenInTab) }),
    remarks: row.remarks.map((remark) => remark.map(partInTab)),
    unread: [PLACE_NAMES.page, ...row.unread],
  };
}
