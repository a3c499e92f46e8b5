// The one writer: a site's rules and a page in, its AMES tags, attributes and `.ax.md` out.
import type { Container } from '../ames/outline';
import type { Stated } from '../ames/policy';
import { liveUrl, type Staging } from '../ames/urls';
import { attribute, isElement } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { exchangeUrlFor } from './addresses';
import { type Caution, describeSettings } from './cautions';
import { type PageReading, readPage } from './content-zone';
import { isWider } from './declared';
import { readEarlier } from './earlier';
import { type WrittenExchange, writeExchange } from './exchange';
import { writeHead } from './head-tags';
import { readMetadata } from './metadata';
import { type PagePlan, planPage } from './page-plan';
import { attributePatch, inOrder, type Patch } from './patches';
import { findPaywall } from './paywall';
import { type Selection, select } from './selection';
import { type Settings, statedIn } from './settings';
import type { Publish, SiteRules } from './site-rules';

export interface PageJob {
  /** Parsed with positions. Its tree is given the new attributes. */
  page: ParsedPage;
  /** Where the page is served, which may be on a staging origin. */
  url: string;
  staging?: Staging | null;
  rules: SiteRules;
  /** From `settingsFor`. A page whose `publish` is `skip` is not written. */
  settings: Settings;
  /** The text of the `.ax.md` that the new one replaces. */
  earlier?: string;
  /** Where the page's `.ax.md` is today, to keep it there. */
  linkedUrl?: string | null;
  /** What the site file says today. */
  siteDefault?: Stated | null;
  /** Lets the rules permit more than is already declared. */
  widen?: boolean;
  /** Set where the page was fetched with someone's sign-in, so that its text is not translated. */
  isSignedIn?: boolean;
}

export interface WrittenPage extends PagePlan {
  publish: Publish;
  /** All that the head should have. */
  tags: string[];
  /** In the order of the source. */
  patches: Patch[];
  exchange: WrittenExchange | null;
  /** Set where the earlier manifest cannot be read. Writing over it could lose a reservation or a hand-written block. */
  isEarlierUnreadable: boolean;
  selection: Selection;
  cautions: Caution[];
}

function publishKind(page: ParsedPage, { publish, asksForText }: Settings): { publish: Publish; isPaywalled: boolean } {
  const { containers } = page.outline;
  const isFeed = containers.some(({ node }) => page.nodes[node] && attribute(page.nodes[node], 'role') === 'feed');
  const asked = containers.length ? (publish ?? (isFeed ? 'head' : 'translation')) : 'head';
  const isPaywalled = asked === 'translation' && !asksForText && findPaywall(page, undefined) !== null;
  return { publish: isPaywalled ? 'manifest' : asked, isPaywalled };
}

const ATTRIBUTES = [
  ['data-ames', 'label'],
  ['data-ames-policy', 'override'],
] as const;

/** Sets them in the tree too, so that the page need not be parsed again to be translated. */
function writeAttributes(page: ParsedPage, containers: Container[]): Patch[] {
  const patches: Patch[] = [];
  for (const [zone, container] of containers.entries()) {
    for (const [name, field] of ATTRIBUTES) {
      const value = container[field];
      const element = page.nodes[container.node];
      if (value === page.outline.containers[zone]?.[field] || !element || !isElement(element)) continue;
      patches.push(...attributePatch(page, container.node, name, value));
      element.attrs = [...element.attrs.filter((other) => other.name !== name), ...(value ? [{ name, value }] : [])];
    }
  }
  return patches;
}

export function writePage(job: PageJob): WrittenPage {
  const { page, rules, settings, staging = null, siteDefault = null, widen = false } = job;
  const url = liveUrl(job.url, staging);
  const read = readMetadata(page, url);
  const metadata = { ...read, canonical: liveUrl(read.canonical, staging) };
  const earlier = readEarlier(job.earlier ?? '');
  const selection = select(page, settings);
  const { publish, isPaywalled } = publishKind(page, settings);
  // Rules that state the site's default as well as the pages' policy mean the pages to differ from it.
  const isDefaultKnown = siteDefault && rules.sitePolicy && !isWider(statedIn(rules.sitePolicy), siteDefault);
  let reading: PageReading | undefined;
  const plan = planPage({
    page,
    settings,
    selection,
    earlier,
    siteDefault: isDefaultKnown ? null : siteDefault,
    widen,
    letters(): number[] {
      reading = readPage(page);
      return reading.letters;
    },
    needsContent: publish !== 'head',
  });

  const linkedUrl = job.linkedUrl ? liveUrl(job.linkedUrl, staging) : null;
  const exchangeUrl = publish === 'head' ? null : (linkedUrl ?? exchangeUrlFor(url, metadata.canonical));
  const head = writeHead(page, { url: job.url, staging, stated: plan.stated, exchangeUrl, linkedUrl });
  const patches = inOrder([...head.patches, ...writeAttributes(page, plan.containers)]);
  const planned = { ...page, outline: { ...page.outline, containers: plan.containers } };
  // Which text may be moved, as a tab's label is, depends on the zones' policies.
  if (plan.containers.some(({ override }, zone) => override !== page.outline.containers[zone]?.override))
    reading = undefined;
  const withBody = publish === 'translation' && !job.isSignedIn;
  const exchange = exchangeUrl
    ? writeExchange({
        page: planned,
        url,
        exchangeUrl,
        metadata,
        settings,
        selection,
        plan,
        earlier,
        withBody,
        reading,
      })
    : null;
  return {
    ...plan,
    publish,
    tags: head.tags,
    patches,
    exchange,
    isEarlierUnreadable: earlier !== null && !earlier.manifest,
    selection,
    cautions: [
      ...describeSettings(planned, settings, selection, plan.stated, isPaywalled),
      ...(exchange?.cautions ?? []),
    ],
  };
}
