import type { ReactNode } from 'react';
import { shortAnswer } from '../../../lib/engine/ames/uses';
import { answersOf } from '../../../lib/engine/audit/audit';
import { CONCERNS, type Concern, type Summary } from '../../../lib/engine/audit/summary';
import { listOfUses } from '../../../lib/engine/words/uses';
import { SeverityIcon } from '../../views/shared/SeverityIcon';
import { Card, type Filtering, FilterRow } from './FilterCard';

const BAR_COLOURS: Partial<Record<string, string>> = { custom: 'bg-custom', none: 'bg-edge', unknown: 'bg-caution' };

export function SummaryCards({ summary, ...filtering }: Filtering & { summary: Summary }): ReactNode {
  const most = summary.answers[0]?.pages ?? 1;
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(260px,1fr))] gap-3">
      <Card title="Pages by what they permit">
        {summary.answers.map(({ answer, states, pages }) => (
          <FilterRow
            key={answer}
            pages={pages}
            filter={{ label: `Permits ${answer}`, test: (row) => shortAnswer(answersOf(row)) === answer }}
            {...filtering}
          >
            <code className="w-15 shrink-0 font-semibold">{answer}</code>
            <span className="grid min-w-0 flex-1 gap-0.5 pt-1">
              <span
                className={`h-2.5 min-w-1 rounded-sm ${BAR_COLOURS[answer] ?? 'bg-accent'}`}
                style={{ width: `${(pages / most) * 100}%` }}
              />
              <span className="text-[11px] text-muted">{states}</span>
            </span>
          </FilterRow>
        ))}
      </Card>
      <Card title="Pages to look at">
        {summary.usuallyWider.length > 0 && (
          <li className="px-1.5 pb-1 text-[12px] text-muted">
            Most pages permit {listOfUses(summary.usuallyWider)} beyond the site’s default, so that is not counted.
          </li>
        )}
        {(Object.keys(CONCERNS) as Concern[]).map((concern) => (
          <FilterRow
            key={concern}
            pages={summary.concerns[concern]}
            filter={{
              label: CONCERNS[concern].label,
              test: (row) => CONCERNS[concern].test(row, summary.usuallyWider),
            }}
            {...filtering}
          >
            {CONCERNS[concern].label}
          </FilterRow>
        ))}
      </Card>
      <Card title={`Faults, most common first (${summary.faults.length})`}>
        {summary.faults.map(({ rule, title, severity, pages }) => (
          <FilterRow
            key={rule}
            pages={pages}
            filter={{ label: title, test: (row) => row.faults.some((fault) => fault.rule === rule) }}
            {...filtering}
          >
            <SeverityIcon severity={severity} />
            {title}
          </FilterRow>
        ))}
        {!summary.faults.length && <li className="px-1.5 text-muted">None so far.</li>}
      </Card>
    </div>
  );
}
