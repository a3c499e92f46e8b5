import type { Use } from '../../lib/engine/ames/policy';
import { type Judgement, judge, judgeAccess, judgeState, review } from '../../lib/engine/read/judge';
import type { Report } from '../../lib/engine/report/report';

export const COPY_FAILED = 'The text could not be read.';

/** Whether to offer a tab's text for a use, or what to say instead. Null until all that bears on it has arrived. */
export function judgeCopy(report: Report, use: Use): Judgement | null {
  const { files, signals, disputes, inBrowser } = report;
  if (!signals) return null;
  if (Object.values(files).some((file) => file?.signedIn)) return review('The page was read with your sign-in.');
  if (inBrowser) return judgeState('unknown', use);
  const judgement = judge(report, use);
  if (judgement.outcome !== 'allow') return judgement;
  if (disputes?.some(({ source }) => source === 'tab'))
    return review('The page in your browser declares other permissions than agents get.');
  return judgeAccess(signals.refusals.isBarred) ?? judgement;
}
