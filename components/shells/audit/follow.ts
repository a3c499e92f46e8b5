// A tab that runs an audit holds its lock. Nothing announces a run's start, progress or end, so the locks are watched.
import type { Audit } from '../../../lib/engine/audit/audit';
import type { Host } from '../../host/context';

const POLL_MS = 1000;
const LOCK_PREFIX = 'audit ';

export const lockOf = ({ id }: Pick<Audit, 'id'>): string => LOCK_PREFIX + id;

/**
 * Calls `read` with the held locks now, whenever a stored audit changes, and each second while one runs.
 * With `only`, the runs of other audits do not count. Gives the function that stops it.
 */
export function followAudits(
  audits: Host['audits'],
  only: Audit | null,
  read: (locks: string[]) => Promise<void>,
): () => void {
  let isBehind = true;
  async function look(): Promise<void> {
    const { held = [] } = await navigator.locks.query();
    const names = held.flatMap(({ name }) => name ?? []);
    const locks = names.filter((name) => (only ? name === lockOf(only) : name.startsWith(LOCK_PREFIX)));
    if (!isBehind && !locks.length) return;
    // A run is read once more after it has ended.
    isBehind = locks.length > 0;
    await read(locks);
  }
  void look();
  const timer = setInterval(look, POLL_MS);
  const stopWatching = audits.watchAudits(() => {
    isBehind = true;
    void look();
  });
  return () => {
    clearInterval(timer);
    stopWatching();
  };
}
