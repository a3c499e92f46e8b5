// The one plan: what a page should declare and publish. It changes nothing that it is given, and writes nothing.

import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { readPageDeclaration } from '../ames/page-declaration';
import type { Stated } from '../ames/policy';
import { isTuple, widenedUses } from '../ames/policy';
import type { Staging } from '../ames/urls';
import { productionUrl } from '../ames/urls';
import { attribute } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import { itemAt } from '../text/lists';
import { say } from '../words/message';
import { exchangeUrlFor } from './addresses';
import type { Publish } from './config';
import type { PageContent } from './content-zone';
import { readPage, suggestContentZone } from './content-zone';
import { declaredForPage } from './declared';
import type { Earlier } from './earlier';
import type { Metadata } from './metadata';
import { readMetadata } from './metadata';
import { pagePolicy } from './page-policy';
import { isPaywalled } from './paywall';
import type { Selection } from './selection';
import { select } from './selection';
import type { Settings } from './settings';
import type { Widening } from './widening';
import { findContentName, nameContent } from './zone-names';
import { plannedZones, zonesAsServed } from './zones';

export interface PlanJob {
  page: ParsedPage;
  /** The page's address in production. */
  url: string;
  /** Set where the page's own links name a staging origin. */
  staging?: Staging | null;
  /** A page whose `publish` is `skip` has no plan. */
  settings: Settings;
  /** The `.ax.md` that the new one replaces. */
  earlier?: Earlier | null;
  /** Where the page's `.ax.md` is today, to keep it there. */
  exchangeUrl?: string | null;
  /** From `bindingDefault`. */
  siteDefault?: Stated | null;
  /** Lets the settings permit more than is already declared. */
  widen?: boolean;
  /** False where the HTML stays as it is, so that the `.ax.md` must take its names and policies from it. */
  mayEdit?: boolean;
  /** Set where the page was fetched with someone's sign-in, so that its text is not translated. */
  isSignedIn?: boolean;
}

export interface Plan {
  job: PlanJob;
  metadata: Metadata;
  selection: Selection;
  stated: Stated;
  /** With the names and policies that they should have. */
  containers: Container[];
  /** The zones of the main content, and what `content.zone` lists for them. */
  content: number[];
  contentNames: string[];
  publish: Exclude<Publish, 'skip'>;
  /** Null where the page gets no `.ax.md`. */
  exchangeUrl: string | null;
  /** The selectors of what its translation leaves out. */
  omitted: string[];
  widenings: Widening[];
  findings: Finding[];
  /** The page's content under the planned policies. It is read once, and only if it is asked for. */
  read(): PageContent;
}

function publishKind({ page, settings, mayEdit = true, isSignedIn }: PlanJob, findings: Finding[]): Plan['publish'] {
  const { containers } = page.outline;
  const isFeed = containers.some(({ node }) => attribute(itemAt(page.nodes, node), 'role') === 'feed');
  const asked = settings.publish ?? (isFeed ? 'head' : 'translation');
  if (asked === 'head' || asked === 'skip') return 'head';
  if (!containers.length) {
    const result = mayEdit
      ? say`it gets the head tags alone`
      : say`{content.zone} is empty and the file is not valid yet`;
    const message = say`The page has no container, so ${result}.`;
    findings.push(finding('translation-incomplete', { message, fix: say`Wrap its content in {<main>}.` }));
    if (mayEdit) return 'head';
  }
  if (asked === 'manifest' || isSignedIn) return 'manifest';
  if (settings.asksForText || !isPaywalled(page)) return 'translation';
  const how = mayEdit ? say`give it an entry of {pages} with {"publish": "translation"}` : say`pass {includePaywalled}`;
  const message = say`The page is not free to read, so it gets a manifest with no text.`;
  findings.push(finding('left-out', { message, fix: say`To publish its text, ${how}.` }));
  return 'manifest';
}

/** What a restriction selects but cannot mark is left out as well, or it would stand under the page's policy. */
function selectorsToOmit({ omit }: Settings, { strays, found }: Selection, { policy }: Stated): string[] {
  const unmarkable = strays.filter(
    ({ entry }) => isTuple(entry.policy) && widenedUses(entry.policy, policy).length > 0,
  );
  const selectors = new Set([...omit, ...unmarkable.map(({ entry }) => entry.select)]);
  return [...selectors].filter((selector) => found.get(selector)?.length);
}

/** What the config selects, or else what the earlier manifest names, or else a guess. */
function contentZones({ page, settings, earlier }: PlanJob, selection: Selection, read: Plan['read']): number[] {
  if (selection.content.size) return [...selection.content];
  const { containers } = page.outline;
  const names = settings.content ? [] : (earlier?.manifest?.contentZones ?? []);
  const named = containers.flatMap(({ name }, zone) => (names.includes(name) ? zone : []));
  // A tag's name that many containers share says nothing about which was meant.
  const isClear = named.length <= names.length || named.every((zone) => containers[zone]?.label);
  if (named.length && isClear) return named;
  const suggested = suggestContentZone(containers, read().letters);
  return suggested === NO_ZONE ? [] : [suggested];
}

export function planPage(job: PlanJob): Plan {
  const {
    page,
    url,
    settings,
    staging = null,
    earlier = null,
    siteDefault = null,
    widen = false,
    mayEdit = true,
  } = job;
  const own = readMetadata(page, url);
  const metadata = { ...own, canonical: productionUrl(own.canonical, staging) };
  const selection = select(page, settings);
  const declared = declaredForPage(page, earlier, siteDefault);
  const wanted = (!mayEdit && readPageDeclaration(page.outline).stated) || settings.stated;
  const { stated, widenings } = pagePolicy(wanted, declared, page.outline.containers, widen);
  const zones = mayEdit
    ? plannedZones({ page, selection, stated, declared, earlier, widen, isHeldBack: stated !== wanted })
    : zonesAsServed(page, stated);
  const findings = [...zones.findings];
  const publish = publishKind(job, findings);
  const omitted = publish === 'translation' ? selectorsToOmit(settings, selection, stated) : [];

  let pageContent: PageContent | undefined;
  function read(): PageContent {
    const nodes = omitted.flatMap((selector) => selection.found.get(selector) ?? []);
    pageContent ??= readPage({ ...page, outline: { ...page.outline, containers: zones.containers } }, nodes);
    return pageContent;
  }
  const content = publish === 'head' ? [] : contentZones(job, selection, read);
  const naming = mayEdit ? nameContent(zones.containers, content) : findContentName(zones.containers, content, read());
  return {
    job,
    metadata,
    selection,
    stated,
    content,
    ...naming,
    publish,
    exchangeUrl: publish === 'head' ? null : (job.exchangeUrl ?? exchangeUrlFor(url, metadata.canonical)),
    omitted,
    widenings: [...widenings, ...zones.widenings],
    findings: [...findings, ...naming.findings],
    read,
  };
}
