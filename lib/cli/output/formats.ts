import picocolors from 'picocolors';
import { countWith, type Entry } from '../../engine/check/tally';
import { afterFix } from '../../engine/report/finding';
import { prose } from '../../engine/report/markdown';
import { codeBlock, codeSpan } from '../../engine/text/markdown';
import { toText } from '../../engine/words/message';
import { describeCount } from '../../engine/words/phrases';
import type { Result } from '../result';
import { printable, printableJson, printableLine } from './printable';
import { otherPages, pageCount, placeOf, summaryOf } from './summary';

type Colours = ReturnType<typeof picocolors.createColors>;

const REPORT_FORMAT_VERSION = 1;

function entryAsText(entry: Entry, result: Result, colours: Colours): string[] {
  const { bold, dim, cyan, underline, green, red, yellow, blue } = colours;
  const { severity, title, rule, excerpt, replacement } = entry;
  const tint = { error: red, warning: yellow, note: blue }[severity];
  const { named, more } = otherPages(entry, result);
  const marked = excerpt?.fault.split('\n').map((line) => underline(printable(line)));
  const quoted = excerpt ? (printable(excerpt.before) + marked?.join('\n') + printable(excerpt.after)).split('\n') : [];
  const lines = [
    `at ${cyan(printable(placeOf(entry, result)))}`,
    // The parts are joined first where there is no colour, since a log command could span two of them.
    ...quoted.map((line) => `${dim('│')} ${colours.isColorSupported ? line : printable(line)}`),
    printable(toText(entry.message)),
    `${bold('Fix:')} ${printable(toText(entry.fix))}`,
    ...(replacement
      ? afterFix(entry)
          .split('\n')
          .map((line) => green(`+ ${printable(line)}`))
      : []),
    named.length > 0 && dim(`Also ${printable(named.join(', '))}${more ? ` and ${describeCount(more)} more` : ''}`),
  ];
  const heading = `${tint(bold(severity))} ${bold(title)} ${dim(`(${[rule, pageCount(entry)].filter(Boolean).join(', ')})`)}`;
  return [heading, ...lines.flatMap((line) => (line ? `  ${line}` : [])), ''];
}

function asText(result: Result, hasColour: boolean): string {
  const colours = picocolors.createColors(hasColour);
  const { entries, changes } = result;
  const listed = changes?.isDryRun ? changes.written.map((name) => `write ${printable(name)}`) : [];
  const deleted = changes?.deleted.map((name) => `delete ${printable(name)}`) ?? [];
  const tint = countWith(entries, 'error')
    ? colours.red
    : countWith(entries, 'warning')
      ? colours.yellow
      : colours.green;
  return [
    ...listed,
    ...deleted,
    ...entries.flatMap((entry) => entryAsText(entry, result, colours)),
    tint(summaryOf(result)),
  ].join('\n');
}

function asJson(result: Result): string {
  const { command, pages, skipped, entries, nameOf, changes } = result;
  const findings = entries.map(({ url, message, fix, pages: affected, ...entry }) => ({
    ...entry,
    file: nameOf(url),
    message: toText(message),
    fix: toText(fix),
    pageCount: affected.length,
    pages: affected.map(nameOf),
  }));
  const counts = {
    errors: countWith(entries, 'error'),
    warnings: countWith(entries, 'warning'),
    notes: countWith(entries, 'note'),
  };
  return printableJson({
    formatVersion: REPORT_FORMAT_VERSION,
    command,
    pages,
    skipped,
    ...counts,
    findings,
    ...changes,
  });
}

function asMarkdown(result: Result): string {
  const sections = result.entries.flatMap((entry) => {
    const { severity, title, rule, excerpt, replacement } = entry;
    const { named, more } = otherPages(entry, result);
    const code = (text: string): string => codeSpan(printable(text));
    return [
      `## ${severity}: ${title}`,
      `${[code(rule), pageCount(entry)].filter(Boolean).join(', ')}, at ${code(placeOf(entry, result))}`,
      excerpt && codeBlock(excerpt.before + excerpt.fault + excerpt.after),
      prose(entry.message),
      `**Fix:** ${prose(entry.fix)}`,
      replacement && codeBlock(afterFix(entry)),
      named.length > 0 && `Also ${named.map(code).join(', ')}${more ? ` and ${more} more` : ''}.`,
    ];
  });
  const text = [`# ames ${result.command}`, summaryOf(result), ...sections].filter(Boolean).join('\n\n');
  return text.split('\n').map(printableLine).join('\n');
}

/** Annotations for GitHub Actions. */
function asGitHub(result: Result): string {
  const data = (text: string): string => text.replaceAll('%', '%25').split('\n').map(printable).join('%0A');
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const lines = result.entries.map((entry) => {
    const { severity, title, rule, url, line, column, excerpt } = entry;
    const properties = Object.entries({
      file: result.nameOf(url),
      line,
      col: column,
      title: `${title} (${rule})`,
    }).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${property(String(value))}`));
    const message = [
      [toText(entry.message), pageCount(entry) && `(${pageCount(entry)})`].join(' ').trim(),
      excerpt && excerpt.before + excerpt.fault + excerpt.after,
      `Fix: ${toText(entry.fix)}`,
    ];
    return `::${severity === 'note' ? 'notice' : severity} ${properties.join(',')}::${data(message.filter(Boolean).join('\n'))}`;
  });
  return [...lines, summaryOf(result)].join('\n');
}

export const FORMATS = { text: asText, json: asJson, markdown: asMarkdown, github: asGitHub };
export type Format = keyof typeof FORMATS;
