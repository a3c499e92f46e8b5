import type { ReactNode } from 'react';
import type { Finding } from '../../../lib/engine/report/finding';
import { groupByRule, tallyFindings } from '../../../lib/engine/report/grouping';
import { Prose } from '../../ui/Prose';
import { Section } from '../../ui/Section';
import { Replacement } from '../../views/findings/Replacement';
import { SeverityIcon } from '../../views/shared/SeverityIcon';

export function BriefFindings({ findings }: { findings: Finding[] }): ReactNode {
  if (!findings.length) return null;
  return (
    <Section title="Findings" aside={<span className="text-[12px] text-muted">{tallyFindings(findings)}</span>}>
      <ul className="grid gap-2.5">
        {groupByRule(findings).map(({ first, count }) => (
          <li key={first.rule} className="flex gap-2" data-rule={first.rule}>
            <SeverityIcon severity={first.severity} />
            <div className="grid min-w-0 flex-1 gap-1">
              <p>
                <Prose message={first.parts.message} />
                {count > 1 && <span className="text-muted"> ({count.toLocaleString('en')} places)</span>}
              </p>
              <p className="text-muted">
                <b className="font-semibold">Fix:</b> <Prose message={first.parts.fix} />
              </p>
              {first.replacement && <Replacement text={first.replacement} />}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
