import { proxy } from 'comlink';
import { startTransition, useEffect, useState } from 'react';
import type { Audit, AuditRow } from '../../../lib/engine/audit/audit';
import type { Wait } from '../../../lib/engine/audit/polite';
import { type AuditNews, useHost } from '../../host/context';
import { followAudits, lockOf } from './follow';

/** `retry` also fetches the unread pages again. */
export type RunMode = 'run' | 'retry' | null;

export interface AuditRunState {
  /** As it is stored now. */
  audit: Audit;
  rows: AuditRow[];
  mode: RunMode;
  isRunningElsewhere: boolean;
  wait: Wait | null;
  failure: string | null;
  setMode(mode: RunMode): void;
}

const SITE_DOWN = 'The site stopped answering. Resume when it is back.';

function merged(rows: AuditRow[], more: AuditRow[]): AuditRow[] {
  const fresh = new Set(more.map(({ index }) => index));
  return [...rows.filter(({ index }) => !fresh.has(index)), ...more];
}

export function useAuditRun(opened: Audit, mode: RunMode, setMode: (mode: RunMode) => void): AuditRunState {
  const { audits, startEngine } = useHost();
  const [audit, setAudit] = useState(opened);
  const [rows, setRows] = useState<AuditRow[]>([]);
  const [isRunningElsewhere, setRunningElsewhere] = useState(false);
  const [wait, setWait] = useState<Wait | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  useEffect(
    () =>
      audits.watchAudits(async () => {
        const stored = await audits.loadAudit(opened.id);
        if (stored) setAudit(stored);
        if (!stored || stored.cancelled || stored.deletedAt) setMode(null);
      }),
    [audits, opened, setMode],
  );

  useEffect(() => {
    if (mode) return;
    const stop = new AbortController();
    const stopFollowing = followAudits(audits, opened, async (locks) => {
      const [stored, storedRows] = await Promise.all([audits.loadAudit(opened.id), audits.loadRows(opened.id)]);
      if (stop.signal.aborted) return;
      setAudit(stored ?? opened);
      setRows(storedRows);
      setRunningElsewhere(locks.length > 0);
    });
    stop.signal.addEventListener('abort', stopFollowing);
    return () => stop.abort();
  }, [audits, opened, mode]);

  useEffect(() => {
    if (!mode) return;
    const stop = new AbortController();
    const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
    function onNews(news: AuditNews): void {
      if ('wait' in news) setWait(news.wait);
      else
        startTransition(() => {
          setRows((shown) => merged(shown, news.rows));
          setAudit((shown) => ({ ...shown, total: news.total }));
          setWait((shown) => (shown && shown.until > Date.now() ? shown : null));
        });
    }
    setFailure(null);
    setWait(null);
    setRunningElsewhere(false);
    // A tab that was reloaded may not have let go of the lock yet, so it is waited for.
    navigator.locks
      .request(lockOf(opened), { signal: stop.signal }, async () => {
        const end = await Promise.race([
          startEngine(stop.signal).continueAudit(opened, mode === 'retry', proxy(onNews)),
          stopped,
        ]);
        if (end === 'site-down') setFailure(SITE_DOWN);
      })
      .catch((error: Error) => stop.signal.aborted || setFailure(error.message))
      .finally(() => stop.signal.aborted || setMode(null));
    return () => stop.abort();
  }, [opened, mode, setMode, startEngine]);

  return { audit, rows, mode, isRunningElsewhere, wait: mode ? wait : null, failure, setMode };
}
