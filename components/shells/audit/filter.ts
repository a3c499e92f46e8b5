import type { AuditRow } from '../../../lib/engine/audit/audit';

/** A set of pages that the summary has sent the table to. */
export interface RowFilter {
  label: string;
  test(row: AuditRow): boolean;
}
