import { selfClosed } from '../ames/snippets';
import { isElement } from '../parse/html';
import { spanOfElement } from '../parse/page';
import type { ServedPage } from '../resolve/deployment';
import { headLinkRules } from './head-links';
import { policyPlacementRules } from './policy-placement';
import { policyTagRules } from './policy-tag';
import type { FindingInit, Rule } from './rule';

/** Each replacement of these rules is a tag: it takes the place of a whole one, and XHTML needs it closed. */
function withWholeTag(problem: FindingInit, { page }: ServedPage): FindingInit {
  const { replacement, at } = problem;
  if (!replacement) return problem;
  const tag = spanOfElement(at?.node);
  const end = tag?.node && isElement(tag.node) ? tag.node.sourceCodeLocation?.endTag?.endOffset : undefined;
  return {
    ...problem,
    at: tag ? { ...tag, end: end ?? tag.end } : at,
    replacement: page.syntax === 'xhtml' ? selfClosed(replacement) : replacement,
  };
}

export const headRules = [...policyTagRules, ...policyPlacementRules, ...headLinkRules].map(
  (rule): Rule<ServedPage> => ({
    ...rule,
    *check(served) {
      for (const problem of rule.check(served)) yield withWholeTag(problem, served);
    },
  }),
);
