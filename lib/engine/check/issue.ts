// What a command has to say about a site. It is a rule's finding, or one of the checks that need the whole site.
import type { Excerpt } from '../report/finding';
import type { Severity } from '../rules/rule';
import type { Message } from '../words/message';

export interface Where {
  /** The address of the file at fault. */
  url: string;
  line?: number | undefined;
  column?: number | undefined;
  excerpt?: Excerpt | undefined;
}

export interface Issue extends Where {
  rule: string;
  title: string;
  severity: Severity;
  message: Message;
  fix: Message;
  replacement?: string | undefined;
  widens?: boolean | undefined;
}

export const SITE_CHECKS = {
  unread: ['error', 'Something could not be read'],
  unwritten: ['error', 'A file could not be written'],
  'no-ames': ['error', 'No page declares an AMES policy'],
  'no-declaration': ['warning', 'A page declares no policy, and the site has no default'],
  'policy-not-as-ruled': ['error', 'A page’s policy is not what the rules say'],
  'zone-not-as-ruled': ['error', 'A zone is not what the rules say'],
  'stricter-than-rules': ['error', 'What is declared is stricter than the rules'],
  'held-back': ['warning', 'A stricter policy was kept'],
  widened: ['note', 'The rules widen a policy, as asked'],
  'zone-tightened': ['warning', 'A zone permitted more than the rules do'],
  'zone-kept': ['note', 'A zone has a policy that no rule gives it'],
  'tags-outdated': ['error', 'The head tags are not what a build would write'],
  'file-missing': ['error', 'A file is missing'],
  'file-outdated': ['error', 'A file is not what a build would write now'],
  'file-orphaned': ['error', 'No page links to a .ax.md'],
  'selector-unused': ['error', 'A selector matches nothing on the whole site'],
  'pattern-unused': ['warning', 'An entry of “pages” matches no page'],
  'not-a-container': ['error', 'A zone’s selector matches something that cannot be a zone'],
  'translation-incomplete': ['warning', 'A page cannot be given all that the rules ask for'],
  'left-out': ['note', 'Part of the main content is not in the translation'],
  hosting: ['warning', 'Agents may not find the files'],
} as const satisfies Record<string, [Severity, string]>;

export type SiteCheck = keyof typeof SITE_CHECKS;

/** No setting lets a run pass on what it could not do. */
export const FIXED_CHECKS: readonly string[] = ['unread', 'unwritten'] satisfies SiteCheck[];

export function issue(rule: SiteCheck, where: Where, message: Message, fix: Message): Issue {
  const [severity, title] = SITE_CHECKS[rule];
  return { rule, severity, title, message, fix, ...where };
}
