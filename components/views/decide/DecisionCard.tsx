import { CircleCheck, CircleHelp, CircleMinus, CircleX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Decision, Step } from '../../../lib/engine/decide';
import { redactDecision } from '../../../lib/engine/decide/redact';
import type { RequestField } from '../../../lib/engine/decide/request';
import type { Report } from '../../../lib/engine/report/report';
import { clip } from '../../../lib/engine/text/strings';
import { listOf } from '../../../lib/engine/words/phrases';
import { Chip } from '../../ui/Chip';
import { CopyButton } from '../../ui/CopyButton';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/Notice';
import { Prose } from '../../ui/Prose';
import { TEXT_TONES, type Tone } from '../../ui/tones';
import { FIELD_LABELS } from './fields';
import { assumptionsOf } from './question';

const LOOKS: Record<Step['outcome'], { word: string; tone: Tone; icon: LucideIcon }> = {
  allow: { word: 'Allow', tone: 'permit', icon: CircleCheck },
  deny: { word: 'Deny', tone: 'reserve', icon: CircleX },
  review: { word: 'Review', tone: 'caution', icon: CircleHelp },
  skipped: { word: 'Nothing to test', tone: 'muted', icon: CircleMinus },
};

function Trace({ steps }: { steps: Step[] }): ReactNode {
  return (
    <ol className="grid gap-2">
      {steps.map(({ title, outcome, checks }, index) => {
        const { icon: Icon, tone, word } = LOOKS[outcome];
        return (
          <li key={title} className="flex gap-2">
            <Icon size={15} role="img" aria-label={word} className={`mt-0.5 shrink-0 ${TEXT_TONES[tone]}`} />
            <div className="min-w-0">
              <b className="font-semibold">
                {index + 1}. {title}
              </b>
              {checks.map((result) => (
                <p key={result.text} className={result.outcome === 'allow' ? 'text-muted' : ''}>
                  <Prose message={result.parts} />
                </p>
              ))}
              {!checks.length && <p className="text-muted">{word}.</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

interface Settling {
  onSettle(field: RequestField): void;
}

function Reasons({ checks, onSettle }: { checks: Step['checks'] } & Settling): ReactNode {
  return checks.map(({ text, parts, field }) => (
    <p key={text}>
      <Prose message={parts} />{' '}
      {field && (
        <button type="button" className="min-h-6 text-left font-medium underline" onClick={() => onSettle(field)}>
          {field === 'manifest' ? 'Supply an access manifest' : `Change “${FIELD_LABELS[field]}”`}
        </button>
      )}
    </p>
  ));
}

export function DecisionCard({
  decision,
  report,
  onSettle,
}: { decision: Decision; report: Report } & Settling): ReactNode {
  const { outcome, steps, groups } = decision;
  const unresolved = steps.flatMap(({ checks }) => checks.filter((result) => result.outcome === 'review'));
  const { word, tone, icon } = LOOKS[outcome];
  const deciding = steps
    .slice(0, -1)
    .flatMap(({ checks }, index) =>
      checks.filter((result) => result.outcome === outcome && (outcome !== 'allow' || index >= 3)),
    );
  const assumptions = assumptionsOf(decision.request);
  return (
    <div className="grid grid-cols-1 gap-2" data-decision={outcome}>
      <div aria-live="polite">
        <Notice tone={tone} icon={icon} title={word}>
          <Reasons checks={deciding} onSettle={onSettle} />
        </Notice>
      </div>
      {groups.length > 1 && (
        <ul className="grid gap-1" aria-label="The answer for each group of zones">
          {groups.map((group) => (
            <li
              key={`${group.policy} ${JSON.stringify(group.amended)}`}
              className="flex flex-wrap items-baseline justify-between gap-x-2"
              data-group={group.outcome}
            >
              <code className="shrink-0 font-semibold text-[12px]">{group.policy}</code>
              <span className="min-w-0 flex-1 max-narrow:order-last max-narrow:basis-full">
                {group.isPage ? 'Under the page’s policy' : clip(group.zones.join(', '), 120)}
              </span>
              <Chip tone={LOOKS[group.outcome].tone}>{group.outcome}</Chip>
            </li>
          ))}
        </ul>
      )}
      {outcome === 'deny' && unresolved.length > 0 && (
        <div>
          <b className="font-semibold">Also unresolved</b>
          <Reasons checks={unresolved} onSettle={onSettle} />
        </div>
      )}
      <p className="text-[12px] text-muted">
        {assumptions.length > 0 && `Your own assumptions, which we have not checked: ${listOf(assumptions)}. `}
        The extension informs. It does not enforce.
      </p>
      <Disclosure summary="The six steps">
        <Trace steps={steps} />
      </Disclosure>
      <div className="-my-1 -ml-1.5">
        <CopyButton label="Copy as a JSON record" text={JSON.stringify(redactDecision(decision, report), null, 2)} />
      </div>
    </div>
  );
}
