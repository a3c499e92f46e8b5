import {
  CircleHelp,
  LoaderCircle,
  type LucideIcon,
  MessageSquareDashed,
  MessageSquareQuote,
  MessageSquareX,
  ScrollText,
  Split,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { USES, type Use } from '../../../lib/engine/ames/policy';
import {
  type SignalAnswer,
  type Signals,
  type Statement,
  statementsOn,
  unreadPlaces,
} from '../../../lib/engine/signals/signals';
import { listOf } from '../../../lib/engine/words/phrases';
import { USE_WORDS } from '../../../lib/engine/words/uses';
import { ANSWER_WORDS } from './words';

interface Summary {
  state: SignalAnswer | 'disagree' | 'silent' | 'unread' | 'reading';
  headline: string;
  /** Who says so, a line for each side. */
  lines?: string[];
}

/** Never green, and never a tick: those belong to AMES. */
const MARKS: Record<Summary['state'], { icon: LucideIcon; colour: string }> = {
  yes: { icon: MessageSquareQuote, colour: 'text-ink' },
  no: { icon: MessageSquareX, colour: 'text-reserve' },
  terms: { icon: ScrollText, colour: 'text-custom' },
  disagree: { icon: Split, colour: 'text-dispute' },
  silent: { icon: MessageSquareDashed, colour: 'text-muted' },
  unread: { icon: CircleHelp, colour: 'text-muted' },
  reading: { icon: LoaderCircle, colour: 'text-muted' },
};

/** The strictest first, so that a line that is cut short keeps its refusal. */
const SIDES: [SignalAnswer, string][] = [
  ['no', 'No'],
  ['terms', 'On terms'],
  ['yes', 'Yes'],
];

function listSources(statements: Statement[]): string {
  return [...new Set(statements.map(({ signal, source }) => `${signal} (${source})`))].join(', ');
}

function summarise(signals: Signals | null, use: Use): Summary {
  if (!signals) return { state: 'reading', headline: 'Reading…' };
  const statements = statementsOn(signals, use);
  const isPartial = unreadPlaces(signals).length > 0;
  const sides = SIDES.flatMap(([answer, label]) => {
    const sources = listSources(statements.filter((statement) => statement.answer === answer));
    return sources ? { answer, label, sources } : [];
  });
  const [first] = sides;
  if (!first) {
    return isPartial
      ? { state: 'unread', headline: 'Nothing in what could be read' }
      : { state: 'silent', headline: 'Says nothing' };
  }
  if (sides.length > 1) {
    const [strictest = '', ...others] = sides.map(({ label, sources }) => `${label}: ${sources}`);
    return { state: 'disagree', headline: 'Signals disagree', lines: [strictest, others.join(' · ')] };
  }
  const caveat = isPartial && first.answer === 'yes' ? ', in what could be read' : '';
  return { state: first.answer, headline: ANSWER_WORDS[first.answer] + caveat, lines: [first.sources] };
}

function UseRow({ use, summary: { state, headline, lines } }: { use: Use; summary: Summary }): ReactNode {
  const { icon: Icon, colour } = MARKS[state];
  // The height is fixed, so that nothing moves when the signals arrive.
  return (
    <div className="flex h-12 items-center gap-2 border-line border-b" data-signal-use={use} data-says={state}>
      <dt className="grid w-19 shrink-0 leading-4" title={USE_WORDS[use].meaning}>
        <span className="font-semibold">{USE_WORDS[use].plain}</span>
        <span className="font-mono text-[11px] text-muted">{use}</span>
      </dt>
      <dd className={`flex min-w-0 flex-1 items-center gap-2 ${colour}`} title={lines?.join('\n')}>
        <Icon size={16} className="shrink-0" />
        <div className="min-w-0">
          <p className={`leading-4 ${lines ? 'font-semibold' : ''}`}>{headline}</p>
          {lines?.map((line) => (
            <p key={line} className="truncate text-[11px] text-muted leading-3.5">
              {line}
            </p>
          ))}
        </div>
      </dd>
    </div>
  );
}

function describeRest(signals: Signals | null): string {
  if (!signals) return 'Reading robots.txt, the headers, the meta tags, TDMRep and RSL…';
  const unmapped = signals.rows.filter(({ remarks }) => remarks.length).map(({ name }) => name);
  if (unmapped.length) return `Silence is not a yes. The details have more from ${listOf(unmapped)}.`;
  return signals.rows.some(({ statements }) => statements.length)
    ? 'This is our reading of these signals. Silence is not a yes.'
    : 'No signal speaks of these uses. Silence is not a yes.';
}

function Footnote({ signals }: { signals: Signals | null }): ReactNode {
  const unread = signals ? unreadPlaces(signals) : [];
  const text = unread.length ? `Could not read ${listOf(unread)}.` : describeRest(signals);
  return (
    <p
      className={`mt-1 flex items-center gap-1 text-[12px] ${unread.length ? 'text-caution' : 'text-muted'}`}
      title={text}
    >
      {unread.length > 0 && <TriangleAlert size={13} className="shrink-0" />}
      <span className="truncate">{text}</span>
    </p>
  );
}

/** What the site says about each use outside AMES. */
export function SignalSummary({ signals }: { signals: Signals | null }): ReactNode {
  return (
    <div data-signals="" aria-live="polite">
      <dl className="border-line border-t">
        {USES.map((use) => (
          <UseRow key={use} use={use} summary={summarise(signals, use)} />
        ))}
      </dl>
      <Footnote signals={signals} />
    </div>
  );
}
