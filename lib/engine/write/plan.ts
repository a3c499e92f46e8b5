// The one plan: what a page should declare and publish. It changes nothing that it is given, and writes nothing.

import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { readPageDeclaration } from '../ames/page-declaration';
import type { Stated } from '../ames/policy';
import { ALL_GRANTED, isTuple, permits, stricterOf, tupleOf, widenedUses } from '../ames/policy';
import type { Staging } from '../ames/urls';
import { barePath, productionUrl } from '../ames/urls';
import type { HtmlNode } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import { readRefusals } from '../signals/refusals';
import type { Refusals } from '../signals/signals';
import { evidenceOf, headOf } from '../signals/site-signals';
import { code, from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import { exchangeUrlFor } from './addresses';
import type { ZoneEntry } from './config';
import { surroundingsOf } from './content-only';
import type { PageContent } from './content-zone';
import { readPage } from './content-zone';
import { declaredForPage } from './declared';
import type { Earlier } from './earlier';
import type { Publishing } from './holding-back';
import { heldBackFindings, publishing } from './holding-back';
import type { Metadata } from './metadata';
import { readMetadata } from './metadata';
import { pagePolicy } from './page-policy';
import type { Selection } from './selection';
import { select } from './selection';
import type { Settings } from './settings';
import { guessContentZone, guessContentZones, type SiteContent } from './site-content';
import type { Widening } from './widening';
import { findContentName, nameContent } from './zone-names';
import { bareHeadingFindings, plannedZones, zonesAsServed } from './zones';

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
  /** From `guessSiteContent`. It is used where neither the config nor the earlier manifest names the main content. */
  siteContent?: SiteContent | undefined;
  /** From `bindingDefault`. */
  siteDefault?: Stated | null;
  /** From `readRefusals`. Without them, only the page's own tags are read. */
  refusals?: Refusals | undefined;
  /** Lets the settings permit more than is already declared. */
  widen?: boolean;
  /** False where the HTML stays as it is, so that the `.ax.md` must take its names and policies from it. */
  mayEdit?: boolean;
  /** Set where the page was fetched with someone's sign-in, so that its text is not translated. */
  isSignedIn?: boolean;
}

export interface Plan extends Publishing {
  job: PlanJob;
  metadata: Metadata;
  selection: Selection;
  stated: Stated;
  /** With the names and policies that they should have. */
  containers: Container[];
  /** The zones of the main content, and what `content.zone` lists for them. */
  content: number[];
  contentNames: string[];
  refusals: Refusals;
  /** Null where the page gets no `.ax.md`. */
  exchangeUrl: string | null;
  /** The selectors of what its translation leaves out. */
  omitted: string[];
  widenings: Widening[];
  findings: Finding[];
  /** The page's content under the planned policies. It is read once, and only if it is asked for. */
  read(): PageContent;
}

/** Thrown for a file that is not a finished page, such as a template. Its message says why. */
export class UneditableError extends Error {}

function requireFinished({ text }: ParsedPage): void {
  if (/^\s*(?:---|\+\+\+)[ \t]*[\r\n]/.test(text)) throw new UneditableError('it has front matter, as a template does');
  if (/^\s*(?:\{[%{#]|<%|<\?php)/.test(text)) throw new UneditableError('it starts with a template’s code');
}

/** The policies of the zones that the page cannot carry: all under own terms, or else those of what is no container. */
function unmarkedZones({ zones }: Settings, { strays, found }: Selection, { policy }: Stated): ZoneEntry[] {
  const entries = isTuple(policy)
    ? strays.map(({ entry }) => entry)
    : zones.filter(({ select }) => found.get(select)?.length);
  const around = isTuple(policy) ? policy : ALL_GRANTED;
  return entries.filter((entry) => isTuple(entry.policy) && widenedUses(entry.policy, around).length > 0);
}

function refusalFindings({ statements }: Refusals, { policy }: Stated): Finding[] {
  return statements
    .filter(({ use }) => permits(policy, use))
    .map(({ use, text, source }) => {
      const message = say`The page says ${code(text)} (${source}), so its policy does not permit ${listOfUses([use])}.`;
      return finding('restriction-kept', { message, fix: say`Nothing, if the page should say so.` });
    });
}

function folderFindings({ missedBy }: Settings): Finding[] {
  if (!missedBy) return [];
  const message = say`${from.user.name(missedBy)} covers one page, so the pages under it are not restricted.`;
  const fix = say`To cover them, write ${from.user.name(`${barePath(missedBy)}/**`)}. If they should be open, give them an entry of their own.`;
  return [finding('folder-open', { message, fix })];
}

function overruledFindings({ overruled }: Settings): Finding[] {
  if (!overruled) return [];
  const message = say`The later entry for ${from.user.name(overruled)} would lift an earlier restriction of this page, so the stricter was kept.`;
  const fix = say`Put the broader entry first. To lift the restriction, take it out, or follow it with a narrower entry.`;
  return [finding('held-back', { message, fix, file: 'config' })];
}

/** What the config selects, or else what the earlier manifest names, or else a guess. */
function contentZones(job: PlanJob, selection: Selection, read: Plan['read']): number[] {
  const { page, settings, earlier, siteContent = null, mayEdit = true } = job;
  if (selection.content.size) return [...selection.content];
  const { containers } = page.outline;
  const names = settings.content ? [] : (earlier?.manifest?.contentZones ?? []);
  const named = containers.flatMap(({ name }, zone) => (names.includes(name) ? zone : []));
  // A tag's name that many containers share says nothing about which was meant.
  const isClear = named.length <= names.length || named.some((zone) => containers[zone]?.label);
  if (named.length && isClear) return named;
  if (mayEdit) return guessContentZones(page, read().letters, siteContent);
  // Parts that cannot be given a name cannot be told from the comments beside them.
  const suggested = guessContentZone(page, read().letters, siteContent);
  return suggested === NO_ZONE ? [] : [suggested];
}

function readerOf(page: ParsedPage, containers: Container[], omitted: HtmlNode[]): Plan['read'] {
  let content: PageContent | undefined;
  return () => (content ??= readPage({ ...page, outline: { ...page.outline, containers } }, omitted));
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
  if (mayEdit) requireFinished(page);
  const refusals = job.refusals ?? readRefusals(evidenceOf(url, headOf(page.outline, url)));
  const unmarked = unmarkedZones(settings, selection, settings.stated);
  // Neither the config nor a widening lifts what the page refuses, or a restriction that no container can carry.
  const unrefused = tupleOf((use) => !refusals.statements.some((statement) => statement.use === use));
  const limit = [unrefused, ...unmarked.map(({ policy }) => policy).filter(isTuple)].reduce(stricterOf);
  const asked = settings.stated;
  const limited = isTuple(asked.policy) ? { ...asked, policy: stricterOf(asked.policy, limit) } : asked;
  const wanted = (!mayEdit && readPageDeclaration(page.outline).stated) || limited;
  const declared = declaredForPage(page, earlier, siteDefault);
  const { stated, widenings } = pagePolicy(wanted, declared, page.outline.containers, widen);
  // A zone must not hand back what the page was tightened to withhold.
  const ceiling = stated !== wanted && isTuple(stated.policy) ? stricterOf(limit, stated.policy) : limit;
  const zones = mayEdit
    ? plannedZones({ page, url, selection, stated, declared, earlier, widen, ceiling })
    : zonesAsServed(page, stated);
  const policies = [stated.policy, ...zones.containers.map(({ override }) => override)];
  const { publish, heldBack } = publishing(job, {
    refusals,
    policies,
    isUnmarked: (unmarked.length > 0 && isTuple(asked.policy)) || selection.bareHeadings.length > 0,
  });
  const toOmit = new Set([...settings.omit, ...unmarkedZones(settings, selection, stated).map(({ select }) => select)]);
  const omitted =
    publish === 'translation' ? [...toOmit].filter((selector) => selection.found.get(selector)?.length) : [];
  const findings = [
    ...zones.findings,
    ...(heldBack === 'unmarked' ? bareHeadingFindings(page, url, selection) : []),
    ...folderFindings(settings),
    ...overruledFindings(settings),
    ...(wanted === limited ? refusalFindings(refusals, asked) : []),
    ...heldBackFindings(page.outline.containers.length || mayEdit ? heldBack : 'no-container', mayEdit),
  ];

  const omittedNodes = omitted.flatMap((selector) => selection.found.get(selector) ?? []);
  const readWhole = readerOf(page, zones.containers, omittedNodes);
  const content = publish === 'head' ? [] : contentZones(job, selection, readWhole);
  const naming = mayEdit
    ? nameContent(zones.containers, content)
    : findContentName(zones.containers, content, readWhole());
  const isContentOnly = publish === 'translation' && settings.publish === 'content' && content.length > 0;
  const rest = isContentOnly ? surroundingsOf(page, naming.containers, content) : null;
  return {
    job,
    metadata,
    selection,
    stated,
    content,
    ...naming,
    publish,
    heldBack,
    refusals,
    exchangeUrl: publish === 'head' ? null : (job.exchangeUrl ?? exchangeUrlFor(url, metadata.canonical)),
    omitted: rest ? [...omitted, rest.selector] : omitted,
    widenings: [...widenings, ...zones.widenings],
    findings: [...findings, ...naming.findings],
    read: rest ? readerOf(page, zones.containers, [...omittedNodes, ...rest.nodes]) : readWhole,
  };
}
