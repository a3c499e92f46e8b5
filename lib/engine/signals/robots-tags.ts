import type { Use } from '../ames/policy';
import { code, from, say } from '../words/message';
import { CRAWLERS, knownCrawler } from './crawlers';
import { address, type Evidence, emptyRow, HEADER, META_TAG, remark, state } from './evidence';
import type { SignalRow } from './signals';

const REFUSALS = new Map<string, Use>([
  ['noindex', 'index'],
  ['none', 'index'],
  ['noai', 'train'],
]);
const SHOWN_ONLY = new Set(['nosnippet', 'noarchive', 'nocache']);
const DIRECTIVE_WITH_VALUE = /\bmax-(?:snippet|image-preview|video-preview)\s*:\s*[\w-]*|\bunavailable_after\s*:/g;
const CRAWLER_NAME = /(?:bot|spider|crawler)(?:-|$)|^(?:slurp|yandex)$/;

interface Directive {
  text: string;
  agent?: string;
  /** Whether it only comes after another directive that names the agent. */
  isUnsure: boolean;
}

/** In a header, `name:` addresses the rest to one crawler. But several headers reach us as one, joined by commas. */
function directivesIn(value: string, forAgent?: string): Directive[] {
  let lastNamed: string | undefined;
  const parts = value.toLowerCase().replace(DIRECTIVE_WITH_VALUE, ' ').split(',');
  return parts.flatMap((part) => {
    const [prefix = '', named] = /^\s*([a-z][\w-]*)\s*:/.exec(part) ?? [];
    lastNamed = named ?? lastNamed;
    const [agent, isUnsure] = [forAgent ?? lastNamed, !forAgent && !named && lastNamed !== undefined];
    return part
      .slice(prefix.length)
      .split(/[\s;]+/)
      .filter((text) => REFUSALS.has(text) || SHOWN_ONLY.has(text))
      .map((text) => ({ text, agent, isUnsure }));
  });
}

function readDirectives(row: SignalRow, value: string, source: string, forAgent?: string): void {
  for (const { text, agent, isUnsure } of directivesIn(value, forAgent)) {
    const use = REFUSALS.get(text);
    const directive = say`${code(text)} (${source})`;
    if (agent && isUnsure) {
      if (use)
        state(row, use, { permits: false, text, source: `${source}, perhaps for one crawler only`, written: value });
      remark(
        row,
        say`${directive} may be for every crawler, or only for ${from.page.name(agent)}, which is named before it.`,
      );
    } else if (agent) {
      remark(row, say`${directive} is only for ${from.page.name(agent)}.`);
      if (use) address(row, { signal: row.name, use, answer: 'no', text, source, from: 'page' }, [agent]);
    } else if (use) state(row, use, { permits: false, text, source, written: value });
    else remark(row, say`${directive}.`);
  }
}

function crawlerNamed(name: string): string | undefined {
  return knownCrawler(name) ?? (CRAWLER_NAME.test(name) ? name : undefined);
}

export function readRobotsTags(evidence: Evidence): SignalRow[] {
  const [tag, header] = [emptyRow('Robots meta', evidence, 'page'), emptyRow('X-Robots-Tag', evidence, 'page')];
  for (const { name, content } of evidence.page?.metas ?? []) {
    const crawler = crawlerNamed(name);
    if (name === 'robots' || crawler) readDirectives(tag, content ?? '', META_TAG, crawler);
  }
  readDirectives(header, evidence.page?.headers['x-robots-tag'] ?? '', HEADER);
  return [tag, header];
}

const SEARCH_ENGINES = CRAWLERS.flatMap(([name, purpose]) => (purpose === 'index' ? name.toLowerCase() : []));

export function saysNoIndex({ page }: Evidence): boolean {
  const tags = (page?.metas ?? []).filter(({ name }) => name === 'robots' || SEARCH_ENGINES.includes(name));
  const values = [page?.headers['x-robots-tag'], ...tags.map(({ content }) => content)];
  return values.some((value) => directivesIn(value ?? '').some(({ text }) => REFUSALS.get(text) === 'index'));
}
