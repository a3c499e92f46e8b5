import { CircleCheck, ListTree, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Listing } from '../../../lib/engine/gather/listing';
import type { Report } from '../../../lib/engine/report/report';
import { verdictLine } from '../../../lib/engine/report/verdict-line';
import type { ViewProps } from '../../host/view-props';
import { Button } from '../../ui/Button';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/Notice';
import { Section } from '../../ui/Section';
import { Layers } from '../verdict/Layers';
import { ScopeNote, VerdictCard } from '../verdict/VerdictCard';
import { FindingList } from './FindingList';

const LISTINGS: Record<Listing['state'], string> = {
  listed: 'lists the .ax.md',
  unlisted: 'does not list it',
  'no-file': 'there is none',
  'cannot-tell': 'cannot tell',
};

function DiscoveryCheck({ report: { discovery }, onSearch }: { report: Report; onSearch(): void }): ReactNode {
  const [searching, setSearching] = useState(false);
  if (discovery) {
    return (
      <p>
        Sitemap: {LISTINGS[discovery.sitemap.state]}. llms.txt: {LISTINGS[discovery.llms.state]}.
      </p>
    );
  }
  function search(): void {
    setSearching(true);
    onSearch();
  }
  return (
    <Button icon={ListTree} className="justify-self-start" disabled={searching} onClick={search}>
      {searching ? 'Searching…' : 'Search the sitemaps and llms.txt'}
    </Button>
  );
}

export function FindingsView({ report, sources, go, onDiscover }: ViewProps & { onDiscover(): void }): ReactNode {
  const isClean = sources && report.usesAmes && report.findings.every(({ severity }) => severity === 'note');
  return (
    <div className="grid grid-cols-1 gap-3.5">
      <p className="font-medium" aria-live="polite" data-verdict={report.inBrowser ? 'unconfirmed' : report.policy}>
        {verdictLine(report)}
      </p>
      {report.policy === 'none' && !report.usesAmes && (
        <Button look="primary" icon={Sparkles} className="justify-self-start" onClick={() => go.toView('create')}>
          Add AMES to this page
        </Button>
      )}
      {(report.usesAmes || report.findings.length > 0) && (
        <Section title="Findings">
          {isClean && (
            <Notice tone="permit" icon={CircleCheck}>
              No errors or warnings.
            </Notice>
          )}
          <FindingList findings={report.findings} zones={report.zones} go={go} />
        </Section>
      )}
      {report.files.exchange && (
        <Section title="Discovery">
          <DiscoveryCheck report={report} onSearch={onDiscover} />
        </Section>
      )}
      <Disclosure summary="The answer in full, and where it is declared">
        <VerdictCard report={report} />
        <Layers report={report} />
      </Disclosure>
      <ScopeNote />
    </div>
  );
}
