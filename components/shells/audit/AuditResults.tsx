import { Ban, Download, Pause, Play } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { hostOf } from '../../../lib/engine/ames/urls';
import type { Audit, AuditRow } from '../../../lib/engine/audit/audit';
import { auditAsCsv, auditAsJson } from '../../../lib/engine/audit/export';
import { summarise } from '../../../lib/engine/audit/summary';
import { countOf, describeAge } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Chip } from '../../ui/Chip';
import { Checkbox } from '../../ui/fields';
import type { RowFilter } from './filter';
import { PageReport } from './PageReport';
import { PageTable } from './PageTable';
import { SummaryCards } from './SummaryCards';
import { useAuditRun } from './useAuditRun';

export function AuditResults({ audit, startsNow }: { audit: Audit; startsNow: boolean }): ReactNode {
  const { access, audits, saveFile } = useHost();
  const { rows, running, waitingUntil, failure, setRunning } = useAuditRun(audit, startsNow);
  const [cancelled, setCancelled] = useState(audit.cancelled);
  const [filter, setFilter] = useState<RowFilter | null>(null);
  const [opened, setOpened] = useState<AuditRow | null>(null);
  const [withPrivate, setWithPrivate] = useState(false);
  const summary = useMemo(() => summarise(rows), [rows]);
  const { origin, withCookies, staging } = audit.options;
  const isComplete = rows.length >= audit.total;
  const state = isComplete ? 'Finished' : cancelled ? 'Cancelled' : running ? 'Running' : 'Paused';
  const save = (ending: string, write: typeof auditAsCsv): void =>
    saveFile(`ames-audit-${hostOf(origin)}.${ending}`, write(audit, rows, withPrivate));

  function cancel(): void {
    setRunning(false);
    setCancelled(true);
    void audits.saveAudit({ ...audit, cancelled: true });
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="mr-auto">
          <h2 className="font-semibold text-[19px]">{new URL(origin).host}</h2>
          <p className="flex flex-wrap items-center gap-x-2 text-muted" data-audit={state}>
            <span>
              <b className="text-ink" aria-live="polite">
                {state}
              </b>
              : {rows.length.toLocaleString('en')} of {countOf(audit.total, 'page')}. Started{' '}
              {describeAge(audit.createdAt)}.
              {waitingUntil && ` The site asked us to wait until ${new Date(waitingUntil).toLocaleTimeString()}.`}{' '}
              {failure}
            </span>
            {withCookies && <Chip tone="caution">with your sign-in</Chip>}
            {staging && <Chip tone="custom">treated as {staging.host}</Chip>}
          </p>
        </div>
        {!isComplete && !cancelled && (
          <>
            <Button
              look="primary"
              icon={running ? Pause : Play}
              onClick={() => (running ? setRunning(false) : access.requestSite(origin).then(setRunning))}
            >
              {running ? 'Pause' : 'Resume'}
            </Button>
            <Button icon={Ban} onClick={cancel}>
              Cancel
            </Button>
          </>
        )}
        <Checkbox
          label="Export private details"
          title="Tokens in pasted addresses, and titles that were read with your sign-in"
          value={withPrivate}
          onChange={setWithPrivate}
        />
        <Button icon={Download} onClick={() => save('json', auditAsJson)}>
          JSON
        </Button>
        <Button icon={Download} onClick={() => save('csv', auditAsCsv)}>
          CSV
        </Button>
      </div>
      {!isComplete && (
        <progress
          aria-label="Pages inspected"
          className="h-1.5 w-full shrink-0 overflow-hidden rounded-full"
          value={rows.length}
          max={audit.total}
        />
      )}
      <SummaryCards summary={summary} active={filter} onFilter={setFilter} />
      <PageTable rows={rows} filter={filter} onClearFilter={() => setFilter(null)} onOpen={setOpened} />
      {opened && <PageReport auditId={audit.id} row={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
