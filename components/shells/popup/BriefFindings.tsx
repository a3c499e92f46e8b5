import type { ReactNode } from 'react';
import type { Finding } from '../../../lib/engine/report/finding';
import { groupByRule, tallyFindings } from '../../../lib/engine/report/grouping';
import { Section } from '../../ui/Section';
import { BriefFinding } from '../../views/shared/BriefFinding';

export function BriefFindings({ findings }: { findings: Finding[] }): ReactNode {
  if (!findings.length) return null;
  return (
    <Section title="Findings" aside={<span className="text-[12px] text-muted">{tallyFindings(findings)}</span>}>
      <ul className="grid gap-2.5">
        {groupByRule(findings).map(({ first, count }) => (
          <BriefFinding key={first.rule} finding={first} count={count} />
        ))}
      </ul>
    </Section>
  );
}
