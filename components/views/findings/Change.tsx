import type { ReactNode } from 'react';
import type { Excerpt } from '../../../lib/engine/report/finding';
import { CopyButton } from '../../ui/CopyButton';

const LINE = 'whitespace-pre-wrap rounded-md bg-raised px-2 py-1.5 text-[12px] leading-relaxed';
const LABEL = 'font-medium text-[11px] text-muted';

/** A place in a file, and with a replacement, that place before and after the fix. */
export function Change({ excerpt, replacement }: { excerpt: Excerpt; replacement?: string | undefined }): ReactNode {
  const { before, fault, after } = excerpt;
  const now = (
    <pre className={LINE}>
      {before}
      {fault && <mark>{fault}</mark>}
      {after}
    </pre>
  );
  if (replacement === undefined) return now;
  // A line that was cut to fit cannot take the place of the real one.
  const isWhole = !before.startsWith('…') && !fault.endsWith('…') && !after.endsWith('…');
  return (
    <div className="grid grid-cols-1 gap-0.5">
      <span className={LABEL}>Before</span>
      {now}
      <div className="flex items-end justify-between">
        <span className={LABEL}>After</span>
        <CopyButton
          text={isWhole ? before + replacement + after : replacement}
          label={isWhole ? 'Copy' : 'Copy the marked part'}
        />
      </div>
      <pre className={LINE}>
        {before}
        <ins className="rounded-xs bg-permit-soft underline decoration-permit underline-offset-2">{replacement}</ins>
        {after}
      </pre>
    </div>
  );
}
