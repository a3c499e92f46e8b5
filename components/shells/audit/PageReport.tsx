import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { AuditRow } from '../../../lib/engine/audit/audit';
import type { Report } from '../../../lib/engine/report/report';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { ExternalLink } from '../../ui/ExternalLink';
import { Section } from '../../ui/Section';
import { FindingList } from '../../views/findings/FindingList';
import { Layers } from '../../views/verdict/Layers';
import { PageHeading } from '../../views/verdict/PageHeading';
import { ScopeNote, VerdictCard } from '../../views/verdict/VerdictCard';

export function PageReport({ auditId, row, onClose }: { auditId: string; row: AuditRow; onClose(): void }): ReactNode {
  const { audits } = useHost();
  const dialog = useRef<HTMLDialogElement>(null);
  const [report, setReport] = useState<Report>();
  useEffect(() => {
    dialog.current?.showModal();
    void audits.loadReport(auditId, row.index).then(setReport);
  }, [auditId, row, audits.loadReport]);
  return (
    <dialog
      ref={dialog}
      aria-label="The page’s report"
      className="ml-auto h-screen max-h-none w-120 max-w-full border-line border-l bg-page text-ink backdrop:bg-[#0007]"
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-3.5 p-4">
        <PageHeading report={report ?? null}>
          <Button look="quiet" icon={X} aria-label="Close" onClick={() => dialog.current?.close()} />
        </PageHeading>
        <p>
          <ExternalLink url={row.url}>Open the page</ExternalLink> to see its zones and files.
        </p>
        {report ? (
          <>
            <VerdictCard report={report} />
            <Layers report={report} />
            <Section title="Findings">
              {report.findings.length ? <FindingList findings={report.findings} zones={report.zones} /> : 'None.'}
            </Section>
            <ScopeNote />
          </>
        ) : (
          <p>{row.problem}</p>
        )}
      </div>
    </dialog>
  );
}
