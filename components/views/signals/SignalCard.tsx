import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { USES } from '../../../lib/engine/ames/policy';
import { contradiction, type PagePolicies, type SignalRow, type Statement } from '../../../lib/engine/signals/signals';
import { keyOf } from '../../../lib/engine/words/message';
import { USE_WORDS } from '../../../lib/engine/words/uses';
import { Prose } from '../../ui/Prose';
import { ANSWER_WORDS } from './words';

const CONTRADICTION_WORDS = { page: 'Contradicts AMES', zone: 'Contradicts a zone’s own policy' };

function StatementLine({ statement, declared }: { statement: Statement; declared: PagePolicies }): ReactNode {
  const { use, answer, text, source } = statement;
  const contradicted = contradiction(statement, declared);
  return (
    <li className="flex flex-wrap gap-x-2" data-statement={use}>
      <span className="w-16 shrink-0 font-medium" title={USE_WORDS[use].meaning}>
        {USE_WORDS[use].plain}
      </span>
      <div className="min-w-0 flex-1 basis-36">
        <p className="flex flex-wrap items-center gap-x-2">
          <b className="font-semibold">{ANSWER_WORDS[answer]}</b>
          {contradicted && (
            <span className="flex items-center gap-1 text-[12px] text-caution" data-contradicts={contradicted}>
              <TriangleAlert size={13} className="shrink-0" />
              {CONTRADICTION_WORDS[contradicted]}
            </span>
          )}
        </p>
        <p className="text-[12px] text-muted">
          <code>{text}</code> in {source}
        </p>
      </div>
    </li>
  );
}

/** All that one signal says, in the order of the four uses. */
export function SignalCard({ row, declared }: { row: SignalRow; declared: PagePolicies }): ReactNode {
  const inOrder = USES.flatMap((use) => row.statements.filter((statement) => statement.use === use));
  const statements = new Map(inOrder.map((one) => [[one.use, one.answer, one.text, one.source].join(), one]));
  const remarks = new Map(row.remarks.map((remark) => [keyOf(remark), remark]));
  return (
    <div className="grid grid-cols-1 gap-1.5 rounded-lg border border-line p-2.5" data-signal={row.name}>
      <h3 className="font-semibold">{row.name}</h3>
      <ul className="grid grid-cols-1 gap-1.5 empty:hidden">
        {[...statements].map(([key, statement]) => (
          <StatementLine key={key} statement={statement} declared={declared} />
        ))}
      </ul>
      {[...remarks].map(([key, remark]) => (
        <p key={key} className="text-[12px] text-muted">
          <Prose message={remark} />
        </p>
      ))}
    </div>
  );
}
