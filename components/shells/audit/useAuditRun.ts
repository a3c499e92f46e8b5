import { proxy } from 'comlink';
import { startTransition, useEffect, useState } from 'react';
import type { Audit, AuditRow } from '../../../lib/engine/audit/audit';
import { type AuditNews, useHost } from '../../host/context';

export interface AuditRunState {
  rows: AuditRow[];
  running: boolean;
  /** When the server's requested pause ends, while there is one. */
  waitingUntil: number | null;
  failure: string | null;
  setRunning(running: boolean): void;
}

function merged(rows: AuditRow[], more: AuditRow[]): AuditRow[] {
  const fresh = new Set(more.map(({ index }) => index));
  return [...rows.filter(({ index }) => !fresh.has(index)), ...more];
}

export function useAuditRun(audit: Audit, startsNow: boolean): AuditRunState {
  const { audits, startEngine } = useHost();
  const [rows, setRows] = useState<AuditRow[]>([]);
  const [running, setRunning] = useState(startsNow);
  const [waitingUntil, setWaitingUntil] = useState<number | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  useEffect(() => {
    if (!running) {
      void audits.loadRows(audit.id).then((stored) => setRows((shown) => merged(shown, stored)));
      return;
    }
    const stop = new AbortController();
    const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
    function onNews(news: AuditNews): void {
      if ('rows' in news) startTransition(() => setRows((shown) => merged(shown, news.rows)));
      setWaitingUntil((until) => ('rows' in news ? (until && until > Date.now() ? until : null) : news.waitingUntil));
    }
    setFailure(null);
    navigator.locks
      .request(`audit ${audit.id}`, { ifAvailable: true }, async (lock) => {
        if (!lock) throw new Error('This audit is running in another tab.');
        if (!stop.signal.aborted)
          await Promise.race([startEngine(stop.signal).continueAudit(audit, proxy(onNews)), stopped]);
      })
      .catch((error: Error) => setFailure(error.message))
      .finally(() => stop.signal.aborted || setRunning(false));
    return () => stop.abort();
  }, [audit, running, startEngine, audits.loadRows]);

  return { rows, running, waitingUntil: running ? waitingUntil : null, failure, setRunning };
}
