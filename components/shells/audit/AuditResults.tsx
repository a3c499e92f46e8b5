import { Download } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { hostOf } from '../../../lib/engine/ames/urls';
import { type Audit, type AuditRow, pagesAmong } from '../../../lib/engine/audit/audit';
import { auditAsCsv, auditAsJson } from '../../../lib/engine/audit/export';
import { summarise } from '../../../lib/engine/audit/summary';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/fields';
import type { RowFilter } from './filter';
import { PageReport } from './PageReport';
import { PageTable } from './PageTable';
import { RunStatus } from './RunStatus';
import { SinceLastAudit } from './SinceLastAudit';
import { SummaryCards } from './SummaryCards';
import { type RunMode, useAuditRun } from './useAuditRun';

interface AuditResultsProps {
  opened: Audit;
  mode: RunMode;
  onMode(mode: RunMode): void;
}

export function AuditResults({ opened, mode, onMode }: AuditResultsProps): ReactNode {
  const { saveFile } = useHost();
  const run = useAuditRun(opened, mode, onMode);
  const { audit, rows } = run;
  const [filter, setFilter] = useState<RowFilter | null>(null);
  const [shown, setShown] = useState<AuditRow | null>(null);
  const [withPrivate, setWithPrivate] = useState(false);
  const pages = useMemo(() => pagesAmong(rows), [rows]);
  const summary = useMemo(() => summarise(pages), [pages]);
  const isComplete = rows.length >= audit.total;
  const save = (ending: string, write: typeof auditAsCsv): void =>
    saveFile(`ames-audit-${hostOf(audit.options.origin)}.${ending}`, write(audit, rows, withPrivate));

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <RunStatus {...run} />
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
      {!mode && (
        <SinceLastAudit audit={opened} pages={pages} isComplete={isComplete} active={filter} onFilter={setFilter} />
      )}
      <SummaryCards summary={summary} active={filter} onFilter={setFilter} />
      <PageTable rows={pages} filter={filter} onClearFilter={() => setFilter(null)} onOpen={setShown} />
      {shown && <PageReport auditId={audit.id} row={shown} onClose={() => setShown(null)} />}
    </>
  );
}
