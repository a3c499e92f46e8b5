import { Redactor } from '../../engine/report/redactor';
import type { Result } from '../result';

/** Reports end up in CI logs and pull requests. */
export function withoutSecrets(result: Result): Result {
  if (!result.secrets?.length) return result;
  return { ...result, findings: new Redactor(false, result.secrets).withoutSecrets(result.findings) };
}
