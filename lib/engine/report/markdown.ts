import { USES } from '../ames/policy';
import { codeBlock } from '../text/markdown';
import { describeDisputes } from '../words/disputes';
import { toText } from '../words/message';
import { code, countOf } from '../words/phrases';
import { describePlace, FILE_NAMES, type Finding, type Place } from './finding';
import { groupByRule, tallyFindings } from './grouping';
import type { Report } from './report';

/** A page's words are always in backticks or quotation marks. Both become code spans, which render as text. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|“([^”]*)”/g, (span, quoted?: string) =>
    quoted === undefined ? span : `“\`${quoted || ' '}\`”`,
  );
}

function describeFinding(finding: Finding): string[] {
  const { message, fix, replacement, file, repeats, count } = finding;
  const listPlace = (place: Place): string[] => {
    const { selector, excerpt } = place;
    return [
      `At: ${describePlace(file, place)}${selector ? `; ${code(selector)}` : ''}`,
      ...(excerpt ? [codeBlock(excerpt.before + excerpt.fault + excerpt.after)] : []),
    ];
  };
  const places = [finding, ...repeats];
  const unlisted = count - places.length;
  return [
    count > 1 ? `${prose(message)} (${countOf(count, 'place')})` : prose(message),
    ...places.flatMap(listPlace),
    ...(unlisted > 0 ? [`Not listed: ${countOf(unlisted, 'more place')}.`] : []),
    `Fix: ${prose(fix)}`,
    ...(replacement ? [codeBlock(replacement)] : []),
  ];
}

/** For a bug report. */
export function reportAsMarkdown(report: Report): string {
  const layers = (['page', 'site', 'exchange'] as const).map((file) => {
    const { policy, state, reason } = report.layers[file];
    return `| ${FILE_NAMES[file]} | ${policy ?? ''} | ${state} | ${reason} |`;
  });
  const facts = [
    `- Page: ${code(report.url)}`,
    `- Inspected: ${report.inspectedAt}`,
    `- Policy: \`${report.policy}\`${report.layer ? `, set by the ${report.layer}` : ''}${report.terms ? `, with terms at ${code(report.terms)}` : ''}`,
    `- Uses: ${USES.map((use) => `${use} ${report.uses[use].state}`).join(', ')}`,
    ...describeDisputes(report.disputes ?? []).map((sentence) => `- Disputed: ${prose(toText(sentence))}`),
    report.inBrowser && `- In the browser, unconfirmed: \`${report.inBrowser.policy}\``,
    report.stagingFor && `- Staging: treated as ${code(report.stagingFor)}`,
    report.files.page.signedIn && '- Fetched with the user’s sign-in',
  ];
  const findings = groupByRule(report.findings).flatMap(({ first, findings: group }) => [
    `### ${first.severity}: ${first.title}`,
    `Rule \`${first.rule}\`, AMES 0.9 section ${first.section}.`,
    ...group.flatMap(describeFinding),
  ]);
  return `${[
    '# AMES report',
    facts.filter(Boolean).join('\n'),
    ['| File | States | Status | Why |', '| --- | --- | --- | --- |', ...layers].join('\n'),
    `## Findings: ${tallyFindings(report.findings) || 'none'}`,
    ...findings,
  ].join('\n\n')}\n`;
}
