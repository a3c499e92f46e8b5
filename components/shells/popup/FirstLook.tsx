import { CircleMinus, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report } from '../../../lib/engine/report/report';
import { Button } from '../../ui/Button';
import { Disclosure } from '../../ui/Disclosure';
import { Section } from '../../ui/Section';
import { BlockedCrawlers } from '../../views/signals/BlockedCrawlers';
import { SignalSummary } from '../../views/signals/SignalSummary';
import { AccessOffers } from '../../views/verdict/AccessOffers';
import { Layers } from '../../views/verdict/Layers';

interface FirstLookProps {
  report: Report;
  inspect(): void;
  onAdd(): void;
}

/** The popup on a site that does not use AMES. An offer can arrive late, so it comes last. */
export function FirstLook({ report, inspect, onAdd }: FirstLookProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className="flex items-center gap-1.5 rounded-lg bg-raised py-0.5 pr-0.5 pl-2">
        <CircleMinus size={16} className="shrink-0 text-muted" />
        <p className="flex-1 font-semibold" data-verdict={report.policy}>
          No AMES declaration
        </p>
        <Button look="quiet" icon={Sparkles} title="Your site? Write its AMES files in two minutes." onClick={onAdd}>
          Add AMES
        </Button>
      </div>
      <Section title="What the site says in other ways">
        <SignalSummary signals={report.signals} />
      </Section>
      <Section title="AI and search crawlers that robots.txt blocks">
        <BlockedCrawlers signals={report.signals} />
      </Section>
      <div className="-my-1.5">
        <Disclosure summary="What was checked for AMES">
          <Layers report={report} />
        </Disclosure>
      </div>
      <AccessOffers report={report} onChange={inspect} />
    </div>
  );
}
