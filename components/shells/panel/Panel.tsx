import { RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useHost } from '../../host/context';
import { useActiveTab } from '../../host/useActiveTab';
import { useInspection } from '../../host/useInspection';
import { StoresProvider } from '../../host/useStores';
import { Button } from '../../ui/Button';
import { AccessOffers } from '../../views/verdict/AccessOffers';
import { LastingAccess } from '../../views/verdict/LastingAccess';
import { PageHeading } from '../../views/verdict/PageHeading';
import { Unreadable } from '../../views/verdict/Unreadable';
import { Checking } from '../../views/verdict/VerdictCard';
import { type PanelChoices, ReportViews } from './ReportViews';

interface TabPanelProps {
  tabId: number;
  choices: PanelChoices;
  onChoose(choices: Partial<PanelChoices>): void;
}

function TabPanel({ tabId, ...chosen }: TabPanelProps): ReactNode {
  const { state, inspect } = useInspection(tabId);
  const report = state.kind === 'inspected' ? state.report : null;
  return (
    <>
      <div className="px-3 pt-2 pb-1">
        <PageHeading report={report}>
          <Button
            look="quiet"
            icon={RotateCw}
            aria-label="Inspect again"
            title="Inspect again"
            onClick={() => inspect()}
          />
        </PageHeading>
      </div>
      <main className="flex min-h-0 flex-1 flex-col">
        <LastingAccess state={state} />
        {state.kind === 'inspected' ? (
          <>
            <div className="grid gap-1.5 px-3 pb-1.5 empty:hidden">
              <AccessOffers report={state.report} onChange={inspect} />
            </div>
            <ReportViews
              tabId={tabId}
              report={state.report}
              snapshot={state.snapshot}
              finished={state.stage === 'finished'}
              inspect={inspect}
              {...chosen}
            />
          </>
        ) : (
          <div className="p-3">
            {state.kind === 'loading' ? <Checking /> : <Unreadable obstacle={state.obstacle} />}
          </div>
        )}
      </main>
    </>
  );
}

export function Panel(): ReactNode {
  const { windows } = useHost();
  const tab = useActiveTab();
  const windowId = tab?.windowId;
  const [choices, setChoices] = useState<PanelChoices>({ view: 'findings', file: 'page', allZones: false, lens: null });
  const viewChosenAt = useRef(0);
  function choose(changed: Partial<PanelChoices>): void {
    if (changed.view) viewChosenAt.current = Date.now();
    setChoices((old) => ({ ...old, ...changed }));
  }
  useEffect(() => {
    if (windowId === undefined) return;
    return windows.onViewRequest(windowId, ({ view, at }) => {
      if (at > viewChosenAt.current) setChoices((old) => ({ ...old, view }));
    });
  }, [windowId, windows.onViewRequest]);
  return (
    <div className="flex h-screen flex-col">
      {tab && (
        <StoresProvider isPrivate={tab.isPrivate}>
          <TabPanel key={tab.id} tabId={tab.id} choices={choices} onChoose={choose} />
        </StoresProvider>
      )}
    </div>
  );
}
