import { readPageDeclaration, strictestIntent } from '../ames/page-declaration';
import { intendedOverride, isTuple, NOTHING_GRANTED, type Stated, stricterOf, type Tuple } from '../ames/policy';
import { alignMarkers } from '../compare/parity';
import { readContent } from '../content/read';
import { readTextFlow } from '../content/text-flow';
import { parseExchange } from '../parse/exchange';
import { attribute } from '../parse/html';
import { type ParsedPage, parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { lettersByZone, suggestContentZone } from './content-zone';
import { guessImageType } from './document';
import type { Draft, PolicyChoice, ZoneChoice } from './draft';
import { readMetadata } from './metadata';
import { findPaywall } from './paywall';
import { type Served, servedManifest, servedSite, zoneKeys } from './served';

export interface Start {
  draft: Draft;
  zoneKeys: string[];
  /** The site's present default, or nothing granted. */
  site: PolicyChoice;
  hasSiteFile: boolean;
  hasHandWritten: boolean;
  image: string | null;
  isPaywalled: boolean;
  isFeed: boolean;
}

export const HAND_WRITTEN_BLOCKS = ['topic_signals', 'visual_register', 'media'];

function choiceOf(stated: Stated | null | undefined): PolicyChoice {
  return {
    custom: stated?.policy === 'custom',
    tuple: isTuple(stated?.policy) ? stated.policy : NOTHING_GRANTED,
    terms: stated?.terms ?? '',
  };
}

/** Where the HTML and the `.ax.md` differ, a new draft must not grant what either of them reserves. */
function strictestStatement(html: Stated | null, markdown: Stated | null | undefined): Stated | null {
  if (!html || !markdown) return html ?? markdown ?? null;
  if (isTuple(html.policy) && isTuple(markdown.policy))
    return { policy: stricterOf(html.policy, markdown.policy), terms: null };
  return isTuple(html.policy) ? markdown : html;
}

/** The tuple of each zone's marker in the served `.ax.md`. */
function markerTuples(page: ParsedPage, exchange: string): (Tuple | null)[] {
  const { body } = parseExchange(exchange);
  if (!body || body === 'too-slow' || body.markers.every(({ override }) => override === null)) return [];
  const { markerOf } = alignMarkers(page.outline.containers, readTextFlow(readContent(page.document)).blocks, body);
  return markerOf.map((marker) => intendedOverride(body.markers[marker]?.override ?? null));
}

function startingZones(
  page: ParsedPage,
  keys: string[],
  contentNames: string[],
  marked: (Tuple | null)[],
  pageTuple: Tuple,
): Record<string, ZoneChoice> {
  const { containers } = page.outline;
  const declared = containers.some(({ name }) => contentNames.includes(name));
  const suggested = declared
    ? -1
    : suggestContentZone(containers, lettersByZone(readContent(page.document), containers.length));
  const named = new Set<string>();
  const entries = containers.flatMap(({ name, override }, zone): [string, ZoneChoice][] => {
    const content = zone === suggested || (contentNames.includes(name) && !named.has(name));
    if (content) named.add(name);
    const [own, inMarker] = [intendedOverride(override), marked[zone]];
    const tuple = inMarker ? stricterOf(own ?? pageTuple, inMarker) : own;
    if (!content && !tuple) return [];
    // `content.zone` selects every zone of a name, so a suggested one that shares its name gets its own.
    const isShared = zone === suggested && containers.some((other, index) => index !== zone && other.name === name);
    return [[keys[zone] ?? '', { name: isShared ? 'content' : '', override: tuple, content }]];
  });
  return Object.fromEntries(entries);
}

/** A first draft: what the site already declares, and otherwise nothing granted. */
export function startDraft(served: Served): Start {
  const page = parsePage(served.sources.page, false, syntaxOf(served.contentType));
  const metadata = readMetadata(page, served.url);
  const declaration = readPageDeclaration(page.outline);
  const site = servedSite(served);
  const earlier = servedManifest(served);
  const manifest = earlier?.manifest;
  const keys = zoneKeys(page.outline.containers);
  // A void tag says what its author wanted better than the default that it falls back to.
  const intended: Stated | null =
    declaration.state === 'void' ? { policy: strictestIntent(declaration.readings), terms: null } : site.stated;
  const choice = choiceOf(strictestStatement(declaration.stated ?? intended, manifest?.stated));
  const isFeed = page.outline.containers.some(
    ({ node }) => page.nodes[node] && attribute(page.nodes[node], 'role') === 'feed',
  );
  const isPaywalled = findPaywall(page, undefined) !== null;
  const hadNoBody = earlier && manifest && !served.sources.exchange.slice(earlier.frontMatter.bodyStart).trim();
  const publisher = [manifest?.fields.publisher, site.content?.fields.get('AMES-Publisher')?.value, metadata.publisher];
  return {
    draft: {
      page: choice,
      publisher: publisher.find((name): name is string => typeof name === 'string' && name !== '') ?? '',
      zones: startingZones(
        page,
        keys,
        manifest?.contentZones ?? [],
        earlier ? markerTuples(page, served.sources.exchange) : [],
        choice.tuple,
      ),
      offer: isFeed || !keys.length ? 'head' : isPaywalled || hadNoBody ? 'manifest' : 'translation',
      dynamicDom: manifest?.dynamicDom ?? false,
      keepHandWritten: true,
      imageType: guessImageType(metadata.image?.url),
      site: served.siteIsKnown && !site.content ? choiceOf(null) : null,
    },
    zoneKeys: keys,
    site: choiceOf(site.content?.written),
    hasSiteFile: site.content !== null,
    hasHandWritten: HAND_WRITTEN_BLOCKS.some((block) => manifest?.fields[block] !== undefined),
    image: metadata.image?.url ?? null,
    isPaywalled,
    isFeed,
  };
}
