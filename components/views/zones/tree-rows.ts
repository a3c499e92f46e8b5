import { isNotable, type Zone } from '../../../lib/engine/report/report';

export interface TreeRow {
  index: number;
  zone: Zone;
  depth: number;
  /** The nearest zone around it that has a row, or -1. */
  parent: number;
  hasChildren: boolean;
}

export interface TreeFilter {
  query: string;
  all: boolean;
  selected: number | null;
  collapsed: ReadonlySet<number>;
}

export function treeRows(zones: Zone[], { query, all, selected, collapsed }: TreeFilter): TreeRow[] {
  const wanted = query.trim().toLowerCase();
  const showsAll = all || !zones.some(isNotable);
  const isShown = (zone: Zone): boolean =>
    wanted
      ? `${zone.name} ${zone.tag} ${zone.policy} ${zone.sample}`.toLowerCase().includes(wanted)
      : showsAll || isNotable(zone);
  const rows: TreeRow[] = [];
  const nearestRow: (TreeRow | undefined)[] = [];
  zones.forEach((zone, index) => {
    const above = nearestRow[zone.parent];
    nearestRow.push(above);
    if (index !== selected && !isShown(zone)) return;
    if (above) above.hasChildren = true;
    if (above && !wanted && index !== selected && collapsed.has(above.index)) return;
    const row = { index, zone, depth: above ? above.depth + 1 : 0, parent: above?.index ?? -1, hasChildren: false };
    nearestRow[index] = row;
    rows.push(row);
  });
  return rows;
}
