import type { Audit } from './audit';

export type AuditState = 'Running' | 'Paused' | 'Cancelled' | 'Incomplete' | 'Finished';

/** An audit with unread pages, or that may have missed some, is never finished. */
export function stateOf(
  { total, cancelled, gaps }: Audit,
  done: number,
  unread: number,
  isRunning: boolean,
): AuditState {
  if (isRunning && !cancelled) return 'Running';
  if (done < total) return cancelled ? 'Cancelled' : 'Paused';
  return unread || gaps?.length ? 'Incomplete' : 'Finished';
}
