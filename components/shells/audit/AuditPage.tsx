import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Audit } from '../../../lib/engine/audit/audit';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { PageTitle } from '../../ui/PageTitle';
import { AuditResults } from './AuditResults';
import { NewAudit } from './NewAudit';
import { StoredAudits } from './StoredAudits';
import type { RunMode } from './useAuditRun';

const EMPTY_BIN_EVERY_MS = 10_000;

export function AuditPage(): ReactNode {
  const { audits } = useHost();
  // The tab's history entry remembers what is open and running, so that a reload carries on.
  const [audit, setAudit] = useState<Audit | null>(history.state?.audit ?? null);
  const [mode, setMode] = useState<RunMode>(history.state?.mode ?? null);
  useEffect(() => history.replaceState({ audit, mode }, ''), [audit, mode]);
  useEffect(() => {
    void audits.emptyBin();
    const timer = setInterval(audits.emptyBin, EMPTY_BIN_EVERY_MS);
    return () => clearInterval(timer);
  }, [audits]);

  function open(chosen: Audit | null, how: RunMode = null): void {
    setAudit(chosen);
    setMode(how);
  }

  return (
    <main className={`mx-auto flex min-h-screen flex-col gap-4 p-5 ${audit ? 'max-w-320' : 'max-w-180'}`}>
      <PageTitle title="Site audit">
        {audit && (
          <Button look="quiet" icon={ArrowLeft} onClick={() => open(null)}>
            {mode ? 'Pause, and see all audits' : 'All audits'}
          </Button>
        )}
      </PageTitle>
      {audit ? (
        <AuditResults key={audit.id} opened={audit} mode={mode} onMode={setMode} />
      ) : (
        <>
          <NewAudit
            site={new URLSearchParams(location.search).get('site') ?? ''}
            onStart={(started) => open(started, 'run')}
          />
          <StoredAudits onOpen={open} />
        </>
      )}
    </main>
  );
}
