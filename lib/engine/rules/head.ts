import { selfClosed } from '../ames/snippets';
import type { ServedPage } from '../resolve/deployment';
import { headLinkRules } from './head-links';
import { policyPlacementRules } from './policy-placement';
import { policyTagRules } from './policy-tag';
import type { Rule } from './rule';

/** Each replacement of these rules is a tag, which XHTML needs closed. */
export const headRules = [...policyTagRules, ...policyPlacementRules, ...headLinkRules].map(
  (rule): Rule<ServedPage> => ({
    ...rule,
    *check(served) {
      for (const { replacement, ...problem } of rule.check(served))
        yield {
          ...problem,
          replacement: replacement && served.page.syntax === 'xhtml' ? selfClosed(replacement) : replacement,
        };
    },
  }),
);
