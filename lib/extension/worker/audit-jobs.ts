// Runs in the engine's worker, which fetches, inspects and stores without the audit's view waiting on any of it.
import { type Audit, type AuditOptions, type AuditPlan, type AuditRow, isUnread } from '../../engine/audit/audit';
import { planAudit } from '../../engine/audit/plan';
import type { Wait } from '../../engine/audit/polite';
import { CUT_SHORT, type PageResult, type RunEnd, runAudit } from '../../engine/audit/run';
import { download, type GetFile } from '../../engine/gather/download';
import { withSignIn } from '../../engine/gather/signed-in';
import { loadPlan, loadRows, saveResults, updateAudit } from '../storage/audit-store';

export type AuditNews = { rows: AuditRow[]; total: number } | { wait: Wait };

const BATCH_MS = 250;

function fetcherFor({ origin, withCookies }: AuditOptions): GetFile {
  return withSignIn((url, kind, overrides) => download(fetch, url, kind, overrides), withCookies ? origin : null);
}

export function findPages(options: AuditOptions, onNews: (news: AuditNews) => void): Promise<AuditPlan> {
  return planAudit(options, fetcherFor(options), (wait) => onNews({ wait }));
}

/** Results are told only once they are stored, so a run that is stopped at any moment resumes from what was shown. */
export async function continueAudit(
  { id, options }: Audit,
  retriesUnread: boolean,
  onNews: (news: AuditNews) => void,
): Promise<RunEnd> {
  const [plan, stored] = await Promise.all([loadPlan(id), loadRows(id)]);
  if (!plan) throw new Error('The audit has been deleted.');
  // Tells other tabs that it is running.
  await updateAudit(id, {});
  let total = plan.urls.length;
  onNews({ rows: stored, total });
  const unread = new Set(stored.filter(isUnread).map(({ index }) => index));
  const batch: PageResult[] = [];
  let saving = Promise.resolve();
  function flush(): Promise<void> {
    const results = batch.splice(0);
    for (const { row, found } of results) {
      total += found.urls.length;
      if (isUnread(row)) unread.add(row.index);
      else unread.delete(row.index);
    }
    const counts = { total, unread: unread.size };
    if (results.length)
      saving = saving
        .then(() => saveResults(id, results, counts))
        .then(() => onNews({ rows: results.map(({ row }) => row), total: counts.total }));
    return saving;
  }
  // A failed save surfaces through `saving`, at the next result or the last flush.
  const timer = setInterval(() => flush().catch(() => undefined), BATCH_MS);
  try {
    const end = await runAudit({
      options,
      plan,
      done: stored.filter((row) => !(retriesUnread && isUnread(row))),
      getFile: fetcherFor(options),
      onResult(result): Promise<void> {
        batch.push(result);
        return saving;
      },
      onWait: (wait) => onNews({ wait }),
    });
    await flush();
    await updateAudit(id, end === 'cut-short' ? { gaps: [...plan.gaps, CUT_SHORT] } : {});
    return end;
  } finally {
    clearInterval(timer);
  }
}
