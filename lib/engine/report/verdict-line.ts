import { stateOfAllUses } from '../ames/uses';
import { describeAnswers } from '../words/uses';
import { isWaiting, type Report, shownVerdict } from './report';

/** The whole answer in a line, which never sounds surer than the report is. */
export function verdictLine(report: Report): string {
  const { uses } = shownVerdict(report);
  const whole = stateOfAllUses(uses);
  if (report.inBrowser) return `Unconfirmed, as seen in your browser. ${describeAnswers(uses)}`;
  if (whole === 'none' && report.usesAmes) return 'No valid AMES declaration, which is neither a yes nor a no.';
  return isWaiting(report) ? 'Checking…' : describeAnswers(uses);
}

/** Why an answer is unknown. */
export function describeDoubt({ layers: { page, site }, files, policy }: Report): string {
  if (page.state === 'unknown' || page.state === 'unconfirmed') return 'The page that agents get could not be read.';
  if (policy === 'unknown' && site.state === 'unknown') return 'The site file could not be read.';
  if (files.exchange) return 'Its .ax.md could not be checked, and may permit less.';
  return 'In your browser the page links a .ax.md. The page that agents get does not, and may be another.';
}
