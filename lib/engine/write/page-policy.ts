// A page's own policy: what is wanted for it, held back by what it declares already.

import type { Container } from '../ames/outline';
import type { Stated } from '../ames/policy';
import { ALL_GRANTED, intendedOverride, isTuple } from '../ames/policy';
import type { Declared } from './declared';
import { isWider, notWiderThan } from './declared';
import type { Widening } from './widening';

export interface PagePolicy {
  stated: Stated;
  widenings: Widening[];
}

/** Under own terms no zone has a policy, so whatever a zone withholds today would be lost. */
function voidedByTerms(containers: Container[]): Widening[] {
  return containers.flatMap(({ name, override, parent }, zone): Widening[] => {
    const declared = intendedOverride(override);
    if (!declared || declared === ALL_GRANTED || override === containers[parent]?.override) return [];
    return [{ scope: zone, name, declared, wanted: 'custom', source: 'page', isConfigured: false }];
  });
}

export function pagePolicy(wanted: Stated, declared: Declared[], containers: Container[], widen: boolean): PagePolicy {
  const voided = isTuple(wanted.policy) ? [] : voidedByTerms(containers);
  // A page keeps its digits for as long as a zone's restriction depends on them.
  const keepsDigits = voided.length > 0;
  const limits = declared.filter(({ stated }) => isWider(wanted, stated) || (keepsDigits && isTuple(stated.policy)));
  const [firstLimit] = limits;
  if (!firstLimit) return { stated: wanted, widenings: voided };

  const distinct = limits.filter((limit) => limit === firstLimit || limit.stated.policy !== firstLimit.stated.policy);
  const widenings = distinct.map(({ stated, source }): Widening => {
    return { scope: 'page', declared: stated.policy, wanted: wanted.policy, source, isConfigured: true };
  });
  if (widen) return { stated: wanted, widenings: [...widenings, ...voided] };
  const statements = limits.map(({ stated }) => stated);
  const stated = notWiderThan(keepsDigits ? firstLimit.stated : wanted, statements);
  return { stated, widenings: isTuple(stated.policy) ? widenings : [...widenings, ...voided] };
}
