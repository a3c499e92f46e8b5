// An audit may have been stored when a message was one string, with its values in backticks.
import type { AuditPlan } from '../../engine/audit/audit';
import type { Report } from '../../engine/report/report';
import { from, type Message } from '../../engine/words/message';

function toMessage(stored: Message | string): Message {
  if (typeof stored !== 'string') return stored;
  return stored.split('`').map((text, position) => (position % 2 ? from.page.value(text) : text));
}

export function upgradeReport(report: Report): Report {
  const findings = report.findings.map((finding) => ({
    ...finding,
    parts: finding.parts ?? { message: toMessage(finding.message), fix: toMessage(finding.fix) },
  }));
  return { ...report, findings };
}

export function upgradePlan(plan: AuditPlan): AuditPlan {
  return { ...plan, gaps: plan.gaps.map(toMessage) };
}
