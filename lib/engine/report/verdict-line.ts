import { stateOfAllUses } from '../ames/uses';
import { describeAnswers } from '../words/uses';
import { type Report, shownVerdict } from './report';

/** The whole answer in a line, which never sounds surer than the report is. */
export function verdictLine(report: Report): string {
  const { uses } = shownVerdict(report);
  const whole = stateOfAllUses(uses);
  if (report.inBrowser) return `Unconfirmed, as seen in your browser. ${describeAnswers(uses)}`;
  if (whole === 'none' && report.usesAmes) return 'No valid AMES declaration, which is neither a yes nor a no.';
  const { page, site, exchange } = report.files;
  const isWaiting = [page, site, exchange].some((file) => file?.state === 'pending');
  return whole === 'unknown' && isWaiting ? 'Checking…' : describeAnswers(uses);
}
