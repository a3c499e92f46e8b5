// An inspection's findings, as issues. What could not be read is always an error.
import type { Report } from '../report/report';
import { say } from '../words/message';
import { type Issue, issue } from './issue';

const UNREAD_RULES = ['page-unreadable', 'page-substituted', 'site-unreadable', 'exchange-unreadable'];
const UNREAD_FIX = say`Make it readable to an anonymous visitor. For a staging site, pass its sign-in with {--header}.`;

export function reportIssues({ url, files, findings, layers, policy }: Report): Issue[] {
  const urls: Partial<Record<string, string>> = { site: files.site.url, exchange: files.exchange?.url };
  const issues = findings.map(
    ({ rule, title, severity, parts, file, line, column, excerpt, replacement, widens }): Issue => {
      const where = { url: urls[file] ?? url, line, column, excerpt };
      if (UNREAD_RULES.includes(rule))
        return issue('unread', where, parts.message, files.page.status === 200 ? parts.fix : UNREAD_FIX);
      return { rule, title, severity, ...parts, replacement, widens, ...where };
    },
  );
  const unknown = (['page', 'exchange', 'site'] as const).find((file) => layers[file].state === 'unknown');
  if (unknown && !issues.some(({ rule }) => rule === 'unread'))
    issues.push(
      issue('unread', { url: urls[unknown] ?? url }, [layers[unknown].reason], say`Make it smaller or simpler.`),
    );
  if (policy === 'none')
    issues.push(
      issue(
        'no-declaration',
        { url },
        say`Agents are told nothing about this page.`,
        say`Give it a policy tag, or publish a site file.`,
      ),
    );
  return issues;
}

export function noAmes(url: string): Issue {
  return issue(
    'no-ames',
    { url },
    say`There is no AMES tag and no site file, so there was nothing to check.`,
    say`Run {ames build}, or check that its files were published.`,
  );
}
