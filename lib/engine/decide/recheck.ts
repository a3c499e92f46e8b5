import { requireArgument } from '../ames/arguments';
import { type Decision, decide, type PolicySources } from './index';
import type { AccessRequest } from './request';

export interface Recheck {
  passes: boolean;
  reasons: string[];
}

/** The same for equal values, whatever the order of their keys. */
function canonical(value: unknown): string | undefined {
  return JSON.stringify(value, (_key, item) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

/**
 * Call it when the action is about to run, with the request as it will really be made (after a redirect, with the
 * final URL) and the policy as it is now. The recorded outcome is not trusted: the request is decided again.
 */
export function recheck(decision: Decision, request: AccessRequest, sources: PolicySources): Recheck {
  requireArgument(decision?.request && decision.revision, 'decision', 'a record that `decide` gave');
  requireArgument(request && typeof request === 'object', 'request', 'an object');
  const current = decide(request, sources);
  const changed = (['subject', 'resource', 'action', 'context', 'evidence'] as const).filter(
    (part) => canonical(decision.request[part]) !== canonical(request[part]),
  );
  const reasons = [
    ...(decision.outcome === 'allow' ? [] : [`The decision was ${decision.outcome}.`]),
    ...changed.map((part) => `The request’s ${part} has changed.`),
    ...(canonical(decision.revision) === canonical(current.revision) ? [] : ['The policy’s revision has changed.']),
    ...(current.outcome === 'allow' ? [] : [`The answer is now ${current.outcome}.`]),
  ];
  return { passes: !reasons.length, reasons };
}
