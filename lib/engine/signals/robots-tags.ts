import type { Use } from '../ames/policy';
import { code, from, say } from '../words/message';
import { CRAWLERS } from './crawlers';
import { type Evidence, emptyRow, remark, state } from './evidence';
import type { SignalRow } from './signals';

const REFUSALS = new Map<string, Use>([
  ['noindex', 'index'],
  ['none', 'index'],
  ['noai', 'train'],
]);
const DIRECTIVE_WITH_VALUE = /^(?:max-[\w-]+|unavailable_after)\s*:/;

function readDirectives(row: SignalRow, value: string, source: string, forAgent?: string): void {
  let agent = forAgent;
  for (const part of value
    .toLowerCase()
    .split(',')
    .map((text) => text.trim())) {
    if (DIRECTIVE_WITH_VALUE.test(part)) continue;
    // In a header, `name:` addresses the directives that follow to one crawler.
    const [prefix = '', named] = /^([a-z][\w-]*)\s*:/.exec(part) ?? [];
    agent = named ?? agent;
    for (const directive of part.slice(prefix.length).trim().split(/\s+/)) {
      const use = REFUSALS.get(directive);
      if (use && !agent) state(row, use, { permits: false, text: directive, source });
      else if (use || directive === 'nosnippet')
        remark(row, say`${code(directive)} (${source})${agent ? say` is only for ${from.page.name(agent)}` : ''}.`);
    }
  }
}

export function readRobotsTags(evidence: Evidence): SignalRow[] {
  const [tag, header] = [emptyRow('Robots meta', evidence, 'page'), emptyRow('X-Robots-Tag', evidence, 'page')];
  for (const { name, content } of evidence.page?.metas ?? []) {
    const crawler = CRAWLERS.find(([known]) => known.toLowerCase() === name)?.[0];
    if (name === 'robots' || crawler) readDirectives(tag, content ?? '', 'the meta tag', crawler);
  }
  readDirectives(header, evidence.page?.headers['x-robots-tag'] ?? '', 'the response header');
  return [tag, header];
}
