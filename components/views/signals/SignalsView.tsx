import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report } from '../../../lib/engine/report/report';
import { type SignalRow, unreadPlaces } from '../../../lib/engine/signals/signals';
import { listOf } from '../../../lib/engine/words/phrases';
import { describeAnswers } from '../../../lib/engine/words/uses';
import { Notice } from '../../ui/Notice';
import { Section } from '../../ui/Section';
import { BriefFinding } from '../shared/BriefFinding';
import { CrawlerList } from './CrawlerList';
import { SignalCard } from './SignalCard';

const isPresent = ({ statements, remarks }: SignalRow): boolean => statements.length > 0 || remarks.length > 0;

export function SignalsView({ report }: { report: Report }): ReactNode {
  const { signals } = report;
  if (!signals) return <p className="text-muted">Reading the site’s other signals…</p>;
  const present = signals.rows.filter(isPresent);
  const absent = signals.rows.filter((row) => !isPresent(row) && !row.unread.length).map(({ name }) => name);
  const unread = unreadPlaces(signals);
  const findings = report.findings.filter(({ file }) => file === 'signals');
  return (
    <div className="grid grid-cols-1 gap-3.5">
      <Section title="What AMES says">
        <p>{describeAnswers(report.uses)} Nothing below changes that.</p>
      </Section>
      {findings.length > 0 && (
        <Section title="To put right">
          <ul className="grid grid-cols-1 gap-2.5">
            {findings.map((finding) => (
              <BriefFinding key={finding.message} finding={finding} count={finding.count} />
            ))}
          </ul>
        </Section>
      )}
      <Section title="Other signals, as we read them">
        {unread.length > 0 && (
          <Notice tone="caution" icon={TriangleAlert}>
            Not read, and may say more: {listOf(unread)}.
          </Notice>
        )}
        {present.map((row) => (
          <SignalCard key={row.name} row={row} declared={report} />
        ))}
        <p className="text-muted" data-absent-signals="">
          {absent.length > 0 && `Not found for this page: ${listOf(absent)}. `}Silence is not a yes.
        </p>
      </Section>
      <Section title="robots.txt, by crawler">
        <p className="text-muted">
          Being let in to fetch a page is no permission to use it. Purposes are as commonly reported.
        </p>
        {signals.crawlers ? <CrawlerList crawlers={signals.crawlers} /> : <p>robots.txt could not be read.</p>}
      </Section>
    </div>
  );
}
