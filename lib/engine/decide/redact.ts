import { OMITTED } from '../report/echoes';
import { redactorFor } from '../report/redact';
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
  return redactor.declare<Decision>({
    ...decision,
    request: redactor.withoutSecrets(decision.request),
    steps,
    unresolved: steps
      .slice(0, -1)
      .flatMap(({ checks }) => checks.flatMap(({ outcome, text }) => (outcome === 'review' ? text : []))),
    revision: {
      ames: redactor.read('page', decision.revision.ames, OMITTED),
      manifest: redactor.withoutSecrets(decision.revision.manifest),
    },
    groups: decision.groups.map((group) => ({ ...group, zones: redactor.read('page', group.zones, []) })),
  });
}
