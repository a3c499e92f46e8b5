import {
  AtSign,
  Ban,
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
import { type Signals, unreadPlaces } from '../../../lib/engine/signals/signals';
import { listOf } from '../../../lib/engine/words/phrases';
import { USE_WORDS } from '../../../lib/engine/words/uses';
import type { Summary } from './summarise';
import { summarise } from './summarise';

/** Never green, and never a tick: those belong to AMES. */
const MARKS: Record<Summary['state'], { icon: LucideIcon; colour: string }> = {
  yes: { icon: MessageSquareQuote, colour: 'text-ink' },
  no: { icon: MessageSquareX, colour: 'text-reserve' },
  terms: { icon: ScrollText, colour: 'text-custom' },
  disagree: { icon: Split, colour: 'text-dispute' },
  blocks: { icon: Ban, colour: 'text-reserve' },
  named: { icon: AtSign, colour: 'text-ink' },
  silent: { icon: MessageSquareDashed, colour: 'text-muted' },
  unread: { icon: CircleHelp, colour: 'text-muted' },
  reading: { icon: LoaderCircle, colour: 'text-muted' },
};

function UseRow({ use, summary: { state, headline, lines } }: { use: Use; summary: Summary }): ReactNode {
  const { icon: Icon, colour } = MARKS[state];
  // What is blocked takes two lines to say, which leaves one for the sources.
  const shown = state === 'blocks' ? [lines.join(' · ')] : [lines[0], lines.slice(1).join(' · ')].filter(Boolean);
  // The height is fixed, so that nothing moves when the signals arrive.
  return (
    <div className="flex h-14.5 items-center gap-2 border-line border-b" data-signal-use={use} data-says={state}>
      <dt className="grid w-19 shrink-0 leading-4" title={USE_WORDS[use].meaning}>
        <span className="font-semibold">{USE_WORDS[use].plain}</span>
        <span className="font-mono text-[11px] text-muted">{use}</span>
      </dt>
      <dd className={`flex min-w-0 flex-1 items-center gap-2 ${colour}`} title={[headline, ...lines].join('\n')}>
        <Icon size={16} className="shrink-0" />
        <div className="min-w-0">
          <p className={`line-clamp-2 leading-4 ${lines.length ? 'font-semibold' : ''}`}>{headline}</p>
          {shown.map((line) => (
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
  return signals.rows.some(({ statements }) => statements.length) || signals.crawlers?.some(({ allowed }) => !allowed)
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
