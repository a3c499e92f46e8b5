// Runs in the engine's worker, which fetches, inspects and stores without the audit's view waiting on any of it.
import type { Audit, AuditOptions, AuditPlan, AuditRow } from '../../engine/audit/audit';
import { planAudit } from '../../engine/audit/plan';
import { type PageResult, runAudit } from '../../engine/audit/run';
import { download, type GetFile } from '../../engine/gather/download';
import { withSignIn } from '../../engine/gather/signed-in';
import { loadPlan, loadRows, saveResults } from '../storage/audit-store';

export type AuditNews = { rows: AuditRow[] } | { waitingUntil: number };

const BATCH_MS = 250;

function fetcherFor({ origin, withCookies }: AuditOptions): GetFile {
  return withSignIn((url, kind, overrides) => download(fetch, url, kind, overrides), withCookies ? origin : null);
}

export function findPages(options: AuditOptions, onNews: (news: AuditNews) => void): Promise<AuditPlan> {
  return planAudit(options, fetcherFor(options), (waitingUntil) => onNews({ waitingUntil }));
}

/** Results are told only once they are stored, so a run that is stopped at any moment resumes from what was shown. */
export async function continueAudit({ id, options }: Audit, onNews: (news: AuditNews) => void): Promise<void> {
  const [plan, finished] = await Promise.all([loadPlan(id), loadRows(id)]);
  if (!plan) throw new Error('The audit has been deleted.');
  onNews({ rows: finished });
  const batch: PageResult[] = [];
  let saving = Promise.resolve();
  function flush(): Promise<void> {
    const results = batch.splice(0);
    if (results.length)
      saving = saving.then(() => saveResults(id, results)).then(() => onNews({ rows: results.map(({ row }) => row) }));
    return saving;
  }
  // A failed save surfaces through `saving`, at the next result or the last flush.
  const timer = setInterval(() => flush().catch(() => undefined), BATCH_MS);
  try {
    await runAudit({
      options,
      plan,
      done: new Set(finished.map(({ index }) => index)),
      getFile: fetcherFor(options),
      onResult(result): Promise<void> {
        batch.push(result);
        return saving;
      },
      onWait: (waitingUntil) => onNews({ waitingUntil }),
    });
    await flush();
  } finally {
    clearInterval(timer);
  }
}
