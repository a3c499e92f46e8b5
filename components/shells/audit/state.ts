import type { Audit } from '../../../lib/engine/audit/audit';

export type AuditState = 'Running' | 'Paused' | 'Cancelled' | 'Incomplete' | 'Finished';

/** An audit with unread pages is never finished. */
export function stateOf({ total, cancelled }: Audit, done: number, unread: number, isRunning: boolean): AuditState {
  if (isRunning && !cancelled) return 'Running';
  if (done < total) return cancelled ? 'Cancelled' : 'Paused';
  return unread ? 'Incomplete' : 'Finished';
}
