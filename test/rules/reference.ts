import { RULE_GROUPS } from '../../lib/engine/rules';
import { codeBlock } from '../../lib/engine/text/markdown';
import { inspectFiles } from '../support/inspect';
import { fileExamples } from './file-examples';
import { pageExamples } from './page-examples';
import { REQUIREMENTS, UNCHECKABLE } from './requirements';

export const EXAMPLES = { ...pageExamples, ...fileExamples };

async function entry({ id, title, severity, section }) {
  const { language, given, failing, passing } = EXAMPLES[id];
  const { message, fix } = (await inspectFiles(failing.files)).findings.find(({ rule }) => rule === id);
  const show = (label, { shown }) =>
    language ? `${label}:\n\n${codeBlock(shown.trimEnd(), language)}` : `${label}: ${shown}`;
  return [
    `### ${id}`,
    `**${title}.** ${severity[0].toUpperCase()}${severity.slice(1)}, section ${section}.${given ? ` ${given}` : ''}`,
    show('Fails', failing),
    `> ${message} ${fix}`,
    show('Passes', passing),
  ].join('\n\n');
}

/** The text of docs/rules.md. */
export async function ruleReference() {
  const links = (ids) =>
    ids
      .split(' ')
      .map((id) => `[${id}](#${id})`)
      .join(', ');
  const groups = Object.entries(RULE_GROUPS).map(async ([name, rules]) =>
    [`## ${name}`, ...(await Promise.all(rules.map(entry)))].join('\n\n'),
  );
  return `${[
    '# Rules',
    'Every rule, with the examples that test it and the finding that the failing one gives. An **error** breaks a requirement of AMES 0.9, a **warning** is allowed but probably not what was meant, and a **note** is advice. `npm run docs` writes this page from `lib/rules/` and `test/rules/`.',
    '## From the specification to the rules',
    [
      '| Section | Requirement | Rules |',
      '| --- | --- | --- |',
      ...REQUIREMENTS.map(([section, text, ids]) => `| ${section} | ${text} | ${links(ids)} |`),
    ].join('\n'),
    '## What no tool can check',
    [
      '| Section | Whether… |',
      '| --- | --- |',
      ...UNCHECKABLE.map(([section, text]) => `| ${section} | ${text} |`),
    ].join('\n'),
    ...(await Promise.all(groups)),
  ].join('\n\n')}\n`;
}
