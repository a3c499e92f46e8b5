import type { ReactNode } from 'react';
import { shortAnswer } from '../../../lib/engine/ames/uses';
import { isWaiting, type Report, shownVerdict } from '../../../lib/engine/report/report';
import { OpenedFile } from './OpenedFile';

export function PageHeading({ report, children }: { report: Report | null; children?: ReactNode }): ReactNode {
  const url = report && new URL(report.url);
  const policy = report && shortAnswer(shownVerdict(report).uses);
  const isSettled = report && (policy !== 'unknown' || !isWaiting(report));
  return (
    <>
      <header className="flex items-center gap-2">
        <img src="/icon/32.png" alt="" className="max-narrow:hidden" width={18} height={18} />
        <h1 className="min-w-0 flex-1 truncate font-semibold" title={report?.url}>
          {url?.host ?? 'AMES Inspector'}
          {url && url.pathname !== '/' && <span className="font-normal text-muted">{url.pathname}</span>}
        </h1>
        {policy && isSettled && (
          <span
            title="index/ephemeral/store/train"
            className={`shrink-0 rounded-md border px-1.5 font-mono font-semibold ${report.inBrowser ? 'border-edge border-dashed text-muted' : 'border-line bg-raised'}`}
          >
            {policy}
          </span>
        )}
        {children}
      </header>
      {report && <OpenedFile report={report} />}
    </>
  );
}
