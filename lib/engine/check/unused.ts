import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import { from, say } from '../words/message';
import type { Config } from '../write/config';

/** A selector that has stopped matching, after a change of theme, no longer protects anything. */
export function unusedSettings(config: Config, used: ReadonlySet<string>, url: string): Finding[] {
  const { pages = [] } = config;
  const entries = [config, ...pages.filter(({ match }) => [match].flat().some((pattern) => used.has(pattern)))];
  const selectors = entries.flatMap(({ content, zones = [], omit = [] }) =>
    [content ?? [], zones.map(({ select }) => select), omit].flat(),
  );
  const unused = (items: string[]): string[] => [...new Set(items)].filter((item) => !used.has(item));
  return [
    ...unused(selectors).map((selector) => {
      const message = say`${from.user.name(selector)} matches nothing on any page that it applies to.`;
      const fix = say`Correct it if the template has changed, or remove it.`;
      return finding('selector-unused', { url, message, fix });
    }),
    ...unused(pages.flatMap(({ match }) => match)).map((pattern) => {
      const isPolicy = pages.some(({ match, policy, zones }) => (policy || zones) && [match].flat().includes(pattern));
      const message = say`${from.user.name(pattern)} matches no page.`;
      const fix = say`Write it as a path from the site’s address, without the base path, or remove it.`;
      return finding('pattern-unused', { url, message, fix, severity: isPolicy ? 'error' : 'warning' });
    }),
  ];
}
