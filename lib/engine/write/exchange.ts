// A page's `.ax.md` under a site's rules, with what was written by hand in the one before it.
import { isTuple, widenedUses } from '../ames/policy';
import type { ParsedPage } from '../parse/page';
import { type Caution, describeOmissions } from './cautions';
import { type PageReading, readPage } from './content-zone';
import { type DocumentPlan, guessImageType, writeDocument } from './document';
import {
  declaredMedia,
  type Earlier,
  handWrittenBlocks,
  handWrittenKeys,
  leadImageType,
  withEarlierFields,
} from './earlier';
import type { Metadata } from './metadata';
import type { PagePlan } from './page-plan';
import type { Selection } from './selection';
import type { Settings } from './settings';

export interface ExchangeJob {
  /** With its planned names and policies. */
  page: ParsedPage;
  url: string;
  exchangeUrl: string;
  metadata: Metadata;
  settings: Settings;
  selection: Selection;
  plan: PagePlan;
  earlier: Earlier | null;
  withBody: boolean;
  /** The page with nothing omitted, if it has been read already. */
  reading: PageReading | undefined;
}

export interface WrittenExchange {
  url: string;
  text: string;
  title: string;
  /** When the page says that it last changed. */
  modified: string | null;
  cautions: Caution[];
}

type Kept = Pick<DocumentPlan, 'metadata' | 'handWritten' | 'declaredMedia' | 'imageType' | 'dynamicDom'>;

function keptParts({ metadata, settings, earlier }: ExchangeJob): Kept {
  const manifest = settings.keepHandWritten === false ? null : earlier?.manifest;
  const type = settings.imageType ?? (manifest && leadImageType(manifest)) ?? guessImageType(metadata.image?.url);
  const hasOwnMedia = manifest && handWrittenKeys(manifest).includes('media');
  return {
    metadata: manifest ? withEarlierFields(metadata, manifest) : metadata,
    handWritten: earlier && manifest ? handWrittenBlocks(earlier, manifest) : '',
    declaredMedia: manifest ? declaredMedia(manifest) : new Map(),
    imageType: type === 'none' || hasOwnMedia ? null : type,
    dynamicDom: settings.dynamicDom ?? manifest?.dynamicDom ?? false,
  };
}

/** What a rule restricts but cannot mark is left out as well, or it would stand under the page's policy. */
function selectorsToOmit({ settings, selection, plan }: ExchangeJob): string[] {
  const unmarkable = selection.strays.filter(
    ({ rule }) => isTuple(rule.policy) && widenedUses(rule.policy, plan.stated.policy).length > 0,
  );
  const selectors = [...settings.omit, ...unmarkable.map(({ rule }) => rule.select)];
  return [...new Set(selectors)].filter((selector) => selection.found.get(selector)?.length);
}

export function writeExchange(job: ExchangeJob): WrittenExchange {
  const { page, url, settings, selection, plan, withBody } = job;
  const omitted = withBody ? selectorsToOmit(job) : [];
  const nodes = omitted.flatMap((selector) => selection.found.get(selector) ?? []);
  const reading = job.reading && !nodes.length ? job.reading : readPage(page, nodes);
  const kept = keptParts(job);
  const { markdown, omissions, cautions } = writeDocument(
    page,
    {
      ...kept,
      url,
      withBody,
      omitted,
      publisher: settings.publisher.trim(),
      stated: plan.stated,
      contentZones: plan.contentNames,
    },
    reading,
  );
  return {
    url: job.exchangeUrl,
    text: markdown,
    title: kept.metadata.title,
    modified: kept.metadata.modified ?? kept.metadata.published,
    cautions: [...cautions, ...describeOmissions(page, omissions)],
  };
}
