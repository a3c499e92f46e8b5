import type { ReactNode } from 'react';
import { USES } from '../../../lib/engine/ames/policy';
import { type Signals, signalsOn } from '../../../lib/engine/signals/signals';
import { listOf } from '../../../lib/engine/words/phrases';
import { USE_WORDS } from '../../../lib/engine/words/uses';

function summarise(signals: Signals): [string, string][] {
  const lines = USES.flatMap((use): [string, string][] => {
    const { yes, no } = signalsOn(signals, use);
    const answers = [no.length && `no (${listOf(no)})`, yes.length && `yes (${listOf(yes)})`].filter(Boolean);
    return answers.length ? [[USE_WORDS[use].plain, answers.join(', but ')]] : [];
  });
  const blocked = signals.crawlers?.filter(({ allowed }) => !allowed).map(({ name }) => name) ?? [];
  const names = blocked.length > 3 ? [...blocked.slice(0, 2), `${blocked.length - 2} other known crawlers`] : blocked;
  if (blocked.length) lines.push(['robots.txt', `blocks ${listOf(names)}`]);
  const unmapped = signals.rows
    .filter(({ cells, remarks }) => remarks.length && !Object.keys(cells).length)
    .map(({ name }) => name);
  if (unmapped.length) lines.push(['Also present', listOf(unmapped)]);
  const unread = [...new Set(signals.rows.flatMap((row) => row.unread))];
  if (unread.length) lines.push(['Not read', listOf(unread)]);
  return lines;
}

export function SignalSummary({ signals }: { signals: Signals | null }): ReactNode {
  const lines = signals && summarise(signals);
  if (!lines?.length)
    return (
      <p className="text-[12px] text-muted">
        {lines ? 'None found in robots.txt, the headers, the meta tags or TDMRep.' : 'Reading robots.txt…'}
      </p>
    );
  return (
    <dl className="grid gap-1" data-signals="">
      {lines.map(([subject, answer]) => (
        <div key={subject} className="flex gap-2">
          <dt className="w-21 shrink-0 font-medium">{subject}</dt>
          <dd className="text-muted">{answer}</dd>
        </div>
      ))}
    </dl>
  );
}
