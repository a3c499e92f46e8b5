import { sitemapEntry } from '../ames/snippets';
import { liveUrl } from '../ames/urls';
import type { Finding } from '../report/finding';
import type { Verdict } from '../report/report';
import type { Message } from '../words/message';
import { decodePath } from '../write/addresses';
import { readEarlier } from '../write/earlier';
import { llmsLine } from '../write/llms';
import type { Publish, SiteRules } from '../write/site-rules';
import { adviceOn } from './advice';
import { describeChanges } from './changes';
import { type Edit, listEdits } from './edits';
import { type Served, siteFileText, type Written } from './served';
import { inspectWritten, type Surroundings } from './trial';

export interface WrittenFile {
  name: string;
  url: string;
  text: string;
  /** Against the file that is served now. Absent where there is none. */
  changes?: string[] | null;
}

export interface PageFiles {
  publish: Publish;
  headTags: string;
  /** Whether the page has none of the head tags, some, or all as they should be. */
  headHas: 'none' | 'some' | 'all';
  edits: Edit[];
  exchange: (WrittenFile & { sitemap: string; llms: string }) | null;
  site: WrittenFile | null;
  /** The zones that are the main content. */
  content: number[];
  cautions: Message[];
  /** The page as it will be, for the overlay. */
  preview: Verdict;
  /** The validator's errors and warnings on the result. */
  findings: Finding[];
}

export interface Setting extends Surroundings {
  today: string;
}

function fileAt(url: string, text: string, present: string | null): WrittenFile {
  const name = decodePath(new URL(url).pathname.split('/').at(-1) || 'index.ax.md');
  return { name, url, text, ...(present && { changes: describeChanges(present, text) }) };
}

export function filesOf(served: Served, rules: SiteRules, written: Written, setting: Setting): PageFiles {
  const { page, result, site } = written;
  const { exchange, tags, patches } = result;
  const { policy, layer, terms, uses, zones, findings } = inspectWritten(served, written, setting);
  const zoneNodes = new Set<number | undefined>(result.containers.map(({ node }) => node));
  const headPatches = patches.filter(({ node }) => !zoneNodes.has(node));
  const isBare = headPatches.some(({ text, node }) => node === undefined && tags.every((tag) => text.includes(tag)));
  const present = readEarlier(served.sources.exchange)?.source ?? null;
  return {
    publish: result.publish,
    headTags: tags.join('\n'),
    headHas: isBare ? 'none' : headPatches.length ? 'some' : 'all',
    edits: listEdits(page, result),
    exchange: exchange && {
      ...fileAt(exchange.url, exchange.text, present),
      sitemap: sitemapEntry(exchange.url, setting.today),
      llms: llmsLine(exchange),
    },
    site: site && fileAt(liveUrl(served.files.site.url, served.staging), site.text, siteFileText(served)),
    content: result.content,
    cautions: [...adviceOn(served, rules, written), ...result.cautions.map(({ message }) => message)],
    preview: { policy, layer, terms, uses, zones },
    findings: findings.filter(({ severity }) => severity !== 'note'),
  };
}
