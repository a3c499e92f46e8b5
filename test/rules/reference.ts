import { COMMAND_RULES } from '../../lib/engine/report/command-rules';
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
    'Everything that AMES Inspector checks. Each rule has an example that fails, what the inspector says about it, and an example that passes. An **error** breaks a requirement of AMES 0.9. A **warning** is probably not what you meant, or says that something could not be checked. A **note** is advice.',
    'A policy is four digits, for search, answers, storage and training in that order: `1/1/0/0` permits only search and answers. A zone is a part of the page, made by a container such as `<div>` or `<article>`. The site file (`ames-ai.txt`) gives the site’s default. A page’s `.ax.md` holds a manifest (the block at its top) and a translation (the text below), in which zone markers show where each zone starts.',
    'Section numbers are those of the specification. `npm run docs` writes this page from `lib/engine/rules/` and `test/rules/`.',
    '## What AMES asks, and the rules that check it',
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
    '## A config and a whole site',
    'The command and Create add these. [The command](command.md#findings) says which of them stop a build.',
    [
      '| Rule | Severity | Meaning |',
      '| --- | --- | --- |',
      ...Object.entries(COMMAND_RULES).map(([id, [severity, , title]]) => `| \`${id}\` | ${severity} | ${title} |`),
    ].join('\n'),
  ].join('\n\n')}\n`;
}
