import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { Zone } from '../../../lib/engine/report/report';
import { VirtualList } from '../../ui/VirtualList';
import { ZoneSummary } from '../shared/ZoneSummary';
import { type TreeRow, treeRows } from './tree-rows';

interface ZoneTreeProps {
  zones: Zone[];
  query: string;
  all: boolean;
  selected: number | null;
  /** The zone whose label the pointer was last on, in the page. */
  pointed: number | null;
  onSelect(zone: number): void;
  onHover(zone: number | null): void;
}

const MAX_INDENT = 8;

export function ZoneTree({ zones, query, all, selected, pointed, onSelect, onHover }: ZoneTreeProps): ReactNode {
  const [collapsed, setCollapsed] = useState<ReadonlySet<number>>(new Set());
  const rows = useMemo(
    () => treeRows(zones, { query, all, selected, collapsed }),
    [zones, query, all, selected, collapsed],
  );
  const at = rows.findIndex(({ index }) => index === selected);

  function toggle({ index }: TreeRow): void {
    const next = new Set(collapsed);
    if (!next.delete(index)) next.add(index);
    setCollapsed(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[at];
    const isOpen = row?.hasChildren && !collapsed.has(row.index);
    const targets: Record<string, number | undefined> = {
      ArrowDown: rows[at + 1]?.index,
      ArrowUp: rows[at - 1]?.index,
      ArrowRight: isOpen ? rows[at + 1]?.index : undefined,
      ArrowLeft: row?.parent,
      Home: rows[0]?.index,
      End: rows.at(-1)?.index,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    const target = targets[event.key] ?? -1;
    if (row?.hasChildren && event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) toggle(row);
    else if (target >= 0) onSelect(target);
  }

  if (!rows.length)
    return (
      <p className="text-muted">
        {zones.length ? 'No zone matches.' : 'This page has no containers, such as <main> or <div>, and so no zones.'}
      </p>
    );
  return (
    <VirtualList
      role="tree"
      aria-label="Zones"
      aria-activedescendant={at < 0 ? undefined : `zone-${selected}`}
      count={rows.length}
      rowHeight={26}
      reveal={pointed === null ? at : rows.findIndex(({ index }) => index === pointed)}
      onKeyDown={onKeyDown}
      onPointerLeave={() => onHover(null)}
    >
      {(position) => {
        const row = rows[position];
        if (!row) return null;
        const isOpen = !collapsed.has(row.index);
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the tree keeps the focus and handles the keys
          // biome-ignore lint/a11y/useFocusableInteractive: as above
          <div
            id={`zone-${row.index}`}
            role="treeitem"
            aria-level={row.depth + 1}
            aria-selected={row.index === selected}
            aria-expanded={row.hasChildren ? isOpen : undefined}
            data-pointed={row.index === pointed ? row.zone.name : undefined}
            className="flex h-6.5 cursor-pointer items-center gap-1.5 overflow-hidden pr-1.5 hover:bg-raised aria-selected:bg-accent-soft aria-selected:shadow-[inset_3px_0_var(--color-accent)] data-pointed:outline-2 data-pointed:outline-caution data-pointed:-outline-offset-2"
            style={{ paddingLeft: 4 + Math.min(row.depth, MAX_INDENT) * 10 }}
            onClick={() => onSelect(row.index)}
            onPointerEnter={() => onHover(row.index)}
          >
            <ChevronRight
              size={14}
              className={`shrink-0 text-muted ${isOpen ? 'rotate-90' : ''} ${row.hasChildren ? '' : 'invisible'}`}
              onClick={() => toggle(row)}
            />
            <ZoneSummary zone={row.zone} />
          </div>
        );
      }}
    </VirtualList>
  );
}
