import { Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report } from '../../../lib/engine/report/report';
import { describeDisputes } from '../../../lib/engine/words/disputes';
import { toText } from '../../../lib/engine/words/message';
import { Notice } from '../../ui/Notice';

const MAX_SENTENCES = 3;

/** Says who says what. */
export function Disputes({ report }: { report: Report }): ReactNode {
  const { disputes = [], layers } = report;
  const sentences = describeDisputes(report).map(toText);
  if (!sentences.length && layers.exchange.state !== 'disagrees') return null;
  const more = sentences.length - MAX_SENTENCES;
  return (
    <div data-disputes={disputes.length}>
      <Notice tone="dispute" icon={Split}>
        {sentences.slice(0, MAX_SENTENCES).join(' ') || 'The page’s .ax.md gives agents a different answer.'}
        {more > 0 && ` They differ in ${more} more ${more > 1 ? 'ways' : 'way'}.`}{' '}
        <b className="font-semibold">Do not take this as a yes.</b>
      </Notice>
    </div>
  );
}
