import { Check, Copy as CopyIcon, CopyX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Use } from '../../../lib/engine/ames/policy';
import { judgeState } from '../../../lib/engine/read/judge';
import { type Report, shownVerdict } from '../../../lib/engine/report/report';
import { type Copy, useHost } from '../../host/context';
import { COPY_FAILED, isOfPage, judgeCopy } from '../../host/copy-offer';
import { viewEngine } from '../../host/useEngine';
import { Button } from '../../ui/Button';

interface CopyProps {
  tabId: number;
  report: Report;
}

type Progress = { step: 'ready' | 'copying' | 'copied' | 'blocked' | 'refused'; words: string };

/** An assistant reads the text to answer one request. */
const USE: Use = 'ephemeral';
const READY: Progress = { step: 'ready', words: 'The text that it may use for answers, with its source' };

function progressAfter(copy: Copy, isWritten: boolean): Progress {
  if ('refusal' in copy) return { step: 'refused', words: copy.refusal };
  if (!isWritten) return { step: 'blocked', words: 'Not copied: the browser refused the clipboard. Try again' };
  return { step: 'copied', words: copy.without ? `Copied, without ${copy.without}` : 'Copied, with its source' };
}

function Refusal({ lead, reason }: { lead: string; reason: string }): ReactNode {
  return (
    <>
      <CopyX size={14} className="shrink-0 text-muted" />
      <p className="line-clamp-2 text-[12px] text-muted leading-4" title={reason}>
        <b className="font-semibold text-ink">{lead}</b> {reason}
      </p>
    </>
  );
}

function Offer({ tabId, report }: CopyProps): ReactNode {
  const host = useHost();
  const [{ step, words }, setProgress] = useState(READY);
  const judgement = judgeCopy(report, USE);

  async function copy(): Promise<void> {
    if (step === 'copying') return;
    setProgress({ step: 'copying', words: 'Copying…' });
    const reading = host.readForCopy(viewEngine(host), tabId, report, USE).catch(() => ({ refusal: COPY_FAILED }));
    const isWritten = await host.writeClipboard(reading);
    setProgress(progressAfter(await reading, isWritten));
  }

  if (judgement && judgement.outcome !== 'allow')
    return <Refusal lead="No copy for an AI assistant." reason={judgement.reason} />;
  if (step === 'refused') return <Refusal lead="Not copied." reason={words} />;
  // While the files arrive, the button shows only where it is likely to stay.
  if (!judgement && judgeState(shownVerdict(report).uses[USE].state, USE).outcome !== 'allow') return null;
  const isCopied = step === 'copied';
  return (
    <>
      <Button icon={isCopied ? Check : CopyIcon} className="shrink-0" disabled={!judgement} onClick={copy}>
        Copy for an AI assistant
      </Button>
      <p
        className={`line-clamp-2 text-[12px] leading-4 ${step === 'ready' ? 'text-muted' : 'font-medium'}`}
        title={words}
      >
        {judgement ? words : 'Checking the site’s other signals…'}
      </p>
    </>
  );
}

/** One row of a fixed height, so that nothing moves as the site's signals arrive. */
export function CopyForAssistant(props: CopyProps): ReactNode {
  const { policy } = shownVerdict(props.report);
  if (policy === 'none' || policy === 'unknown' || !isOfPage(props.report)) return null;
  return (
    <div className="flex h-8 items-center gap-2" aria-live="polite" data-copy>
      <Offer {...props} />
    </div>
  );
}
