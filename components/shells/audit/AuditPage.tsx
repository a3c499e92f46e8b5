import { ArrowLeft, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Audit } from '../../../lib/engine/audit/audit';
import { countOf, describeAge } from '../../../lib/engine/words/phrases';
import { type ListedAudit, useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { PageTitle } from '../../ui/PageTitle';
import { Section } from '../../ui/Section';
import { AuditResults } from './AuditResults';
import { NewAudit } from './NewAudit';

function StoredAudits({ onOpen }: { onOpen(audit: Audit): void }): ReactNode {
  const { audits } = useHost();
  const [stored, setStored] = useState<ListedAudit[]>([]);
  useEffect(() => void audits.listAudits().then(setStored), [audits.listAudits]);
  if (!stored.length) return null;
  return (
    <Section title="Stored audits">
      <ul className="divide-y divide-line rounded-xl border border-line">
        {stored.map(({ audit, done }) => {
          const { host } = new URL(audit.options.origin);
          const state = done >= audit.total ? 'finished' : audit.cancelled ? 'cancelled' : 'paused';
          return (
            <li key={audit.id} className="flex flex-wrap items-center gap-2 px-4 py-2" data-stored={state}>
              <p className="mr-auto">
                <b>{host}</b>{' '}
                <span className="text-muted">
                  {done.toLocaleString('en')} of {countOf(audit.total, 'page')}, {state}, {describeAge(audit.createdAt)}
                </span>
              </p>
              <Button aria-label={`Open the audit of ${host}`} onClick={() => onOpen(audit)}>
                Open
              </Button>
              <Button
                icon={Trash2}
                aria-label={`Delete the audit of ${host}`}
                onClick={() => audits.deleteAudit(audit.id).then(audits.listAudits).then(setStored)}
              >
                Delete
              </Button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function AuditPage(): ReactNode {
  const [open, setOpen] = useState<{ audit: Audit; startsNow: boolean } | null>(null);
  return (
    <main className={`mx-auto flex min-h-screen flex-col gap-4 p-5 ${open ? 'max-w-320' : 'max-w-180'}`}>
      <PageTitle title="Site audit">
        {open && (
          <Button look="quiet" icon={ArrowLeft} onClick={() => setOpen(null)}>
            All audits
          </Button>
        )}
      </PageTitle>
      {open ? (
        <AuditResults key={open.audit.id} {...open} />
      ) : (
        <>
          <NewAudit
            site={new URLSearchParams(location.search).get('site') ?? ''}
            onStart={(audit) => setOpen({ audit, startsNow: true })}
          />
          <StoredAudits onOpen={(audit) => setOpen({ audit, startsNow: false })} />
        </>
      )}
    </main>
  );
}
