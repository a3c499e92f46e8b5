import type { Use } from '../../lib/engine/ames/policy';
import { type Judgement, judge, judgeAccess, judgeState, review } from '../../lib/engine/read/judge';
import type { Report } from '../../lib/engine/report/report';

export const COPY_FAILED = 'The text could not be read.';

/** The site file has no text, and a `.ax.md` that is read alone has no page for the lens to hold its text to. */
export function isOfPage({ opened }: Report): boolean {
  return !opened || (opened.file === 'exchange' && opened.standing === 'linked');
}

/** Whether to offer a tab's text for a use, or what to say instead. Null until all that bears on it has arrived. */
export function judgeCopy(report: Report, use: Use): Judgement | null {
  const { files, signals, disputes, inBrowser } = report;
  if (!isOfPage(report)) return review('Only a page’s text can be copied.');
  if (!signals) return null;
  if (Object.values(files).some((file) => file?.signedIn)) return review('The page was read with your sign-in.');
  if (inBrowser) return judgeState('unknown', use);
  // The verdict beside it gives the details.
  const byAmes = judgeState(report.uses[use].state, use);
  const judgement = byAmes.outcome === 'allow' ? judge(report, use) : byAmes;
  if (judgement.outcome !== 'allow') return judgement;
  if (disputes?.some(({ source }) => source === 'tab'))
    return review('The page in your browser declares other permissions than agents get.');
  return judgeAccess(signals.refusals.isBarred) ?? judgement;
}
