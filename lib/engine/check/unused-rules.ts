import { from, say } from '../words/message';
import type { WrittenPage } from '../write/page';
import type { Settings } from '../write/settings';
import type { SiteRules } from '../write/site-rules';
import { type Issue, issue } from './issue';

/** A selector that has stopped matching, after a change of theme, no longer protects anything. */
export function unusedRules(rules: SiteRules, used: ReadonlySet<string>, url: string): Issue[] {
  const patterns = (rules.pages ?? []).flatMap(({ match }) => match);
  const entries = [rules, ...(rules.pages ?? []).filter(({ match }) => [match].flat().some((one) => used.has(one)))];
  const selectors = entries.flatMap(({ content, zones = [], omit = [] }) =>
    [content ?? [], zones.map(({ select }) => select), omit].flat(),
  );
  const unused = (items: string[]): string[] => [...new Set(items)].filter((item) => !used.has(item));
  return [
    ...unused(selectors).map((selector) =>
      issue(
        'selector-unused',
        { url },
        say`${from.user.name(selector)} matches nothing on any page that it applies to.`,
        say`Correct it if the template has changed, or remove it.`,
      ),
    ),
    ...unused(patterns).map((pattern): Issue => {
      const fix = say`Write it as a path from the site’s address, without the base path, or remove it.`;
      const found = issue('pattern-unused', { url }, say`${from.user.name(pattern)} matches no page.`, fix);
      const isPolicy = rules.pages?.some(
        ({ match, policy, zones }) => (policy || zones) && [match].flat().includes(pattern),
      );
      return isPolicy ? { ...found, severity: 'error' } : found;
    }),
  ];
}

/** The selectors and patterns that one page matches. */
export function usedRules({ patterns }: Settings, { selection }: WrittenPage): string[] {
  return [...patterns, ...[...selection.found].flatMap(([selector, found]) => (found.length ? selector : []))];
}
