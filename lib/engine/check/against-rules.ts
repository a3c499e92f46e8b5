// Where a page and its `.ax.md` are not what a build would make of them now.
import { policyTags } from '../ames/head';
import { readPageDeclaration } from '../ames/page-declaration';
import { isTuple, readTuple, sameStatement, widenedUses } from '../ames/policy';
import { inlineStatement, policyTag } from '../ames/snippets';
import type { ParsedPage } from '../parse/page';
import { excerptOf } from '../report/collect';
import { clip } from '../text/strings';
import { code, from, say } from '../words/message';
import type { WrittenPage } from '../write/page';
import { type Issue, issue } from './issue';
import { changedZones, whereOn } from './writer-issues';

export const REBUILD = say`Run {ames build} after the site’s generator, and publish what it writes.`;

const MAX_SHOWN = 120;

const linesOf = (text: string): string[] => text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);

/** The first line that differs, or -1. A byte order mark and line endings do not count. */
export function firstChangedLine(present: string, wanted: string): number {
  if (present === wanted) return -1;
  const [before, after] = [linesOf(present), linesOf(wanted)];
  const line = after.findIndex((text, index) => text !== before[index]);
  return line < 0 && before.length > after.length ? after.length : line;
}

/** `present` is null where there is no such file. */
export function compareFile(url: string, name: string, present: string | null, wanted: string): Issue[] {
  if (present === null)
    return [issue('file-missing', { url }, say`The rules call for ${code(name)}, and there is none.`, REBUILD)];
  const line = firstChangedLine(present, wanted);
  if (line < 0) return [];
  const [before = '', after = ''] = [linesOf(present)[line], linesOf(wanted)[line]];
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const where = { url, line: line + 1, column: start + 1, excerpt: excerptOf(before, { start, end: before.length }) };
  const found = issue(
    'file-outdated',
    where,
    say`A build would change this ${code(name)}, starting with this line.`,
    REBUILD,
  );
  return [{ ...found, replacement: clip(after.slice(start), MAX_SHOWN) }];
}

function compareHead(page: ParsedPage, written: WrittenPage, url: string): Issue[] {
  const { stated } = readPageDeclaration(page.outline);
  if (!stated || !sameStatement(stated, written.stated)) {
    const says = stated ? say`says ${from.page.name(inlineStatement(stated))}` : 'has no valid policy tag';
    const message = say`The page ${says}, and should say ${from.user.name(inlineStatement(written.stated))}.`;
    const widens = !stated || widenedUses(written.stated.policy, stated.policy).length > 0;
    const where = whereOn(page, url, policyTags(page.outline)[0]);
    return [
      { ...issue('policy-not-as-ruled', where, message, REBUILD), widens, replacement: policyTag(written.stated) },
    ];
  }
  const zoneNodes = new Set(written.containers.map(({ node }) => node));
  const patch = written.patches.find(({ node }) => node === undefined || !zoneNodes.has(node));
  if (!patch) return [];
  const where = whereOn(page, url, patch.node === undefined ? undefined : { node: patch.node });
  const found = issue(
    'tags-outdated',
    where,
    say`A link in the head is missing, repeated or has another address.`,
    REBUILD,
  );
  return [{ ...found, replacement: patch.text || undefined }];
}

function compareZones(page: ParsedPage, written: WrittenPage, url: string): Issue[] {
  return changedZones(page, written).map(([before, after]) => {
    const name = from.page.name(after.name);
    const where = whereOn(page, url, before);
    if (before.override === after.override)
      return issue('zone-not-as-ruled', where, say`This container should be named ${name}.`, REBUILD);
    const { policy } = written.stated;
    const has = before.override === null ? 'no policy of its own' : from.page.name(before.override);
    const wanted = after.override === null ? 'none of its own' : code(after.override);
    const widens =
      widenedUses(isTuple(after.override) ? after.override : policy, readTuple(before.override) ?? policy).length > 0;
    return {
      ...issue('zone-not-as-ruled', where, say`The ${name} zone has ${has}, and should have ${wanted}.`, REBUILD),
      widens,
    };
  });
}

export function compareWithWritten(
  page: ParsedPage,
  written: WrittenPage,
  url: string,
  present: string | null,
): Issue[] {
  const { exchange, isEarlierUnreadable } = written;
  return [
    ...compareHead(page, written, url),
    ...compareZones(page, written, url),
    ...(exchange && !isEarlierUnreadable ? compareFile(exchange.url, '.ax.md', present, exchange.text) : []),
  ];
}
