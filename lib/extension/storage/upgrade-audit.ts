// From what version 1 of the audits' database holds to today's shapes.
import type { UseAnswers } from '../../engine/ames/uses';
import { type AuditPlan, UNKNOWN_ANSWERS } from '../../engine/audit/audit';
import type { Finding } from '../../engine/report/finding';
import type { Report } from '../../engine/report/report';
import { from, type Message } from '../../engine/words/message';

/** A message was one string, with its values in backticks. */
function toMessage(stored: Message | string): Message {
  if (typeof stored !== 'string') return stored;
  return stored.split('`').map((text, position) => (position % 2 ? from.page.value(text) : text));
}

/** A replacement did not stand for exactly its span, so it is shown with the fix and not as an edit. */
function upgradeFinding(finding: Finding): Finding {
  if (finding.parts) return finding;
  const { replacement, ...rest } = finding;
  const sample = replacement ? [' For example: ', from.page.value(replacement.trim())] : [];
  return { ...rest, parts: { message: toMessage(finding.message), fix: [...toMessage(finding.fix), ...sample] } };
}

export function upgradeReport(report: Report): Report {
  return { ...report, findings: report.findings.map(upgradeFinding) };
}

/** Its answers came from the HTML alone, so they stand only where no `.ax.md` might dispute them. */
export function upgradeAnswers({ uses, layers }: Report): UseAnswers {
  return ['agrees', 'flawed', 'absent'].includes(layers.exchange.state) ? uses : UNKNOWN_ANSWERS;
}

export function upgradePlan(plan: AuditPlan): AuditPlan {
  return { ...plan, gaps: plan.gaps.map(toMessage) };
}
