import { type ReactNode, useCallback } from 'react';
import type { Use } from '../../../lib/engine/ames/policy';
import type { Report } from '../../../lib/engine/report/report';
import { listOfUses } from '../../../lib/engine/words/uses';
import { type Engine, useHost } from '../../host/context';
import { COPY_FAILED, judgeCopy } from '../../host/copy-offer';
import { useEngine } from '../../host/useEngine';
import { CopyButton } from '../../ui/CopyButton';
import { Section } from '../../ui/Section';

interface LensTextProps {
  tabId: number;
  report: Report;
  use: Use;
}

const titleOf = (use: Use): string => `Text for ${listOfUses([use])}`;

function Note({ use, children }: { use: Use; children: string }): ReactNode {
  return (
    <Section title={titleOf(use)}>
      <p className="text-muted">{children}</p>
    </Section>
  );
}

function PermittedText({ tabId, report, use }: LensTextProps): ReactNode {
  const { readForCopy } = useHost();
  const read = useCallback(
    (engine: Engine) => readForCopy(engine, tabId, report, use),
    [readForCopy, tabId, report, use],
  );
  const { value: copy, busy } = useEngine(read);
  // An earlier answer may be for another use.
  if (busy) return <Note use={use}>Reading…</Note>;
  if (!copy || 'refusal' in copy) return <Note use={use}>{`None. ${copy?.refusal ?? COPY_FAILED}`}</Note>;
  return (
    <Section title={titleOf(use)} aside={<CopyButton text={copy.text} />}>
      <textarea readOnly aria-label={titleOf(use)} rows={10} className="font-mono text-[12px]" value={copy.text} />
      <p className="text-[12px] text-muted">
        What an agent may take of the main content.{copy.without && ` Left out: ${copy.without}.`}
      </p>
    </Section>
  );
}

/** Exactly the text that an agent may take for the lens's use, or why there is none. */
export function LensText(props: LensTextProps): ReactNode {
  const { report, use } = props;
  const judgement = judgeCopy(report, use);
  return (
    <div data-lens-text={use}>
      {judgement?.outcome === 'allow' ? (
        <PermittedText {...props} />
      ) : (
        <Note use={use}>{judgement ? `None. ${judgement.reason}` : 'Reading…'}</Note>
      )}
    </div>
  );
}
