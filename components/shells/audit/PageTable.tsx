import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react';
import { shortAnswer } from '../../../lib/engine/ames/uses';
import { type AuditRow, answersOf } from '../../../lib/engine/audit/audit';
import { countOf } from '../../../lib/engine/words/phrases';
import { listOfUses } from '../../../lib/engine/words/uses';
import { Button } from '../../ui/Button';
import type { RowFilter } from './filter';
import { pathOf } from './path';

interface Column {
  title: string;
  width: string;
  value(row: AuditRow): string | number;
}

const LISTINGS = {
  current: 'listed',
  unlisted: 'missing',
  'no-lastmod': 'no lastmod',
  older: 'older than page',
  'cannot-tell': 'cannot tell',
};
const FOUND_BY = { sitemap: 'sitemap', llms: 'llms.txt', translation: 'its .ax.md', list: 'your list', link: 'a link' };
const ROW_HEIGHT = 30;

const COLUMNS: Column[] = [
  { title: 'Page', width: 'auto', value: pathOf },
  { title: 'Found by', width: '100px', value: (row) => (row.foundBy ? FOUND_BY[row.foundBy] : '') },
  { title: 'Permits', width: '88px', value: (row) => shortAnswer(answersOf(row)) },
  { title: 'Set by', width: '80px', value: (row) => row.layer ?? '' },
  { title: 'Beyond the default', width: '165px', value: (row) => listOfUses(row.wider) },
  { title: 'Translation', width: '110px', value: (row) => row.translation.replace('-', ' ') },
  { title: 'In the sitemap', width: '130px', value: (row) => (row.listing ? LISTINGS[row.listing] : '') },
  { title: 'Errors', width: '80px', value: (row) => row.errors },
  { title: 'Warnings', width: '98px', value: (row) => row.warnings },
];

interface PageTableProps {
  rows: AuditRow[];
  filter: RowFilter | null;
  onClearFilter(): void;
  onOpen(row: AuditRow): void;
}

function arrange(
  rows: AuditRow[],
  query: string,
  filter: RowFilter | null,
  sort: { column: Column; descending: boolean } | null,
): AuditRow[] {
  const wanted = query.trim().toLowerCase();
  const kept = rows.filter(
    (row) => (filter?.test(row) ?? true) && (!wanted || `${row.url} ${row.title}`.toLowerCase().includes(wanted)),
  );
  const keyed = kept.map((row) => ({ row, key: sort ? sort.column.value(row) : 0 }));
  const direction = sort?.descending ? -1 : 1;
  return keyed
    .sort((a, b) => (a.key === b.key ? a.row.index - b.row.index : a.key < b.key ? -direction : direction))
    .map(({ row }) => row);
}

export function PageTable({ rows, filter, onClearFilter, onOpen }: PageTableProps): ReactNode {
  const [query, setQuery] = useState('');
  const [sort, setSort] = useState<{ column: Column; descending: boolean } | null>(null);
  const deferredQuery = useDeferredValue(query);
  const shown = useMemo(() => arrange(rows, deferredQuery, filter, sort), [rows, deferredQuery, filter, sort]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    useFlushSync: false,
  });
  const items = virtual.getVirtualItems();
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;

  return (
    <div className="flex min-h-72 flex-1 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <input
          type="search"
          aria-label="Search pages"
          placeholder="Search addresses and titles"
          className="w-64"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        {filter && (
          <Button icon={X} aria-label={`Clear the filter: ${filter.label}`} onClick={onClearFilter}>
            {filter.label}
          </Button>
        )}
        <span className="ml-auto text-muted">{countOf(shown.length, 'page')}</span>
      </div>
      <div ref={scroller} className="flex-1 basis-0 overflow-auto rounded-xl border border-line [overflow-anchor:none]">
        <div style={{ paddingBottom: virtual.getTotalSize() - (items.at(-1)?.end ?? 0) }}>
          <table className="w-full min-w-245 table-fixed text-left" aria-label="Pages" aria-rowcount={shown.length + 1}>
            <thead className="sticky top-0 bg-raised">
              <tr aria-rowindex={1}>
                {COLUMNS.map((column) => (
                  <th
                    key={column.title}
                    scope="col"
                    style={{ width: column.width }}
                    aria-sort={sort?.column === column ? (sort.descending ? 'descending' : 'ascending') : undefined}
                  >
                    <button
                      type="button"
                      className="flex h-8 w-full items-center gap-1 px-2.5 font-semibold -outline-offset-2"
                      onClick={() => setSort({ column, descending: sort?.column === column && !sort.descending })}
                    >
                      {column.title}
                      {sort?.column === column && <Arrow size={13} />}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <tr style={{ height: items[0]?.start ?? 0 }} />
              {items.map(({ index }) => {
                const row = shown[index];
                if (!row) return null;
                const [page, ...cells] = COLUMNS.map(({ value }) => value(row));
                return (
                  <tr
                    key={row.index}
                    aria-rowindex={index + 2}
                    data-page={page}
                    className="hover:bg-raised"
                    style={{ height: ROW_HEIGHT }}
                  >
                    <td>
                      <button
                        type="button"
                        title={row.title}
                        className="block w-full truncate px-2.5 py-1 text-left text-accent underline-offset-2 -outline-offset-2 hover:underline"
                        onClick={() => onOpen(row)}
                      >
                        {page}
                      </button>
                    </td>
                    {cells.map((cell, position) => (
                      <td
                        key={COLUMNS[position + 1]?.title}
                        className={`truncate px-2.5 ${position === 1 ? 'font-mono' : ''} ${cell ? '' : 'text-muted'}`}
                      >
                        {cell}
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}
