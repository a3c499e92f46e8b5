import type { AuditRow } from '../../../lib/engine/audit/audit';

export const pathOf = ({ url }: AuditRow): string => url.replace(/^https?:\/\/[^/]*/, '');
