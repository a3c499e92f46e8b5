import { redactorFor } from '../report/redact';
import { OMITTED } from '../report/redactor';
import type { Report } from '../report/report';
import { toText } from '../words/message';
import type { Decision } from './index';

/** A record of a decision about this report's page that is safe to share. `omitted` says what it lacks. */
export function redactDecision(decision: Decision, report: Report): Decision & { omitted?: string[] } {
  const redactor = redactorFor(report);
  const steps = decision.steps.map((step) => ({
    ...step,
    checks: step.checks.map((check) => {
      const parts = redactor.message(check.parts);
      return { ...check, parts, text: toText(parts) };
    }),
  }));
  const safe = redactor.everywhere<Decision>({
    ...decision,
    steps,
    unresolved: steps
      .slice(0, -1)
      .flatMap(({ checks }) => checks.flatMap(({ outcome, text }) => (outcome === 'review' ? text : []))),
    revision: { ...decision.revision, ames: redactor.hide('page', decision.revision.ames, OMITTED) },
    groups: decision.groups.map((group) => ({ ...group, zones: redactor.hide('page', group.zones, []) })),
  });
  return redactor.omitted.size ? { ...safe, omitted: [...redactor.omitted] } : safe;
}
