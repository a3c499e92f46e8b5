// The main content of a page, less all that does not permit a use.

import { NO_ZONE } from '../ames/containers';
import { baseUrl } from '../ames/head';
import type { Container } from '../ames/outline';
import { ALL_GRANTED, intendedOverride, permits, type Use } from '../ames/policy';
import { stateAt } from '../ames/uses';
import { UNPAIRED } from '../compare/align';
import type { Body } from '../parse/body-parts';
import type { ExchangeDocument } from '../parse/exchange';
import { isSound, type Marker, markerLines } from '../parse/marker';
import { type Report, zoneTitle } from '../report/report';
import type { LoneExchange } from '../resolve/alone';
import { withContent } from '../resolve/compared';
import {
  type ComparedBody,
  type Deployment,
  type Exchange,
  markerPolicy,
  type ServedPage,
} from '../resolve/deployment';
import { itemAt } from '../text/lists';
import { listOfUses } from '../words/uses';
import { type PageContent, readPage, selectedBy } from '../write/content-zone';
import { translateBody } from '../write/markdown/body';
import { MediaWriter } from '../write/markdown/media';
import { guessContentZones } from '../write/site-content';
import { type Cut, cutTranslation } from './cut';
import { type Judgement, review } from './judge';

export interface Taken {
  markdown: string;
  /** The names of the regions that do not permit the use. */
  withheld: string[];
}

type Keeps = (zone: number) => boolean;

/** Whether a zone is in the main content. Where none can be told, the whole page is. */
function mainContentOf({ page, contentZones }: ServedPage, read: () => PageContent): Keeps {
  const { containers } = page.outline;
  const isDeclared = contentZones.includes(true);
  const guessed = new Set(isDeclared ? [] : guessContentZones(page, read().letters, null));
  if (!isDeclared && !guessed.size) return () => true;
  // One of several articles side by side is not the whole of a page.
  const parents = new Set(
    [...guessed].flatMap((zone) => (containers[zone]?.tag === 'article' ? containers[zone].parent : [])),
  );
  const isSibling = ({ tag, parent }: Container): boolean => tag === 'article' && parents.has(parent);
  const within = selectedBy(
    containers,
    (container, zone) => contentZones[zone] || guessed.has(zone) || isSibling(container),
  );
  return (zone) => within[zone] === true;
}

function fromHtml({ page, url, answer }: ServedPage, { content }: PageContent, keeps: Keeps): string {
  const base = baseUrl(page.outline, url);
  const media = new MediaWriter(new Map(), base);
  return translateBody({ content, base, page: answer.policy, zones: [], media, keeps }).markdown;
}

/** An invalid policy grants nothing, and what it tried to reserve is not taken. */
function isMeantToPermit(place: { override: string | null } | undefined, use: Use): boolean {
  return permits(intendedOverride(place?.override ?? null) ?? ALL_GRANTED, use);
}

/** A marker does not say where its zone ends, so the text that a mistyped one was meant for cannot be cut out. */
function cutByMarkers(document: ExchangeDocument, markers: Marker[], use: Use, cut: Cut): string | Judgement {
  if (markers.every((marker, index) => !cut.keeps(index) || isMeantToPermit(marker, use)))
    return cutTranslation(document, markers, cut);
  return review(`A marker in the page’s .ax.md is invalid, and may have been meant to refuse ${listOfUses([use])}.`);
}

/** The publisher's own translation, so that what it leaves out stays out. */
function fromTranslation(translation: ComparedBody, use: Use, keeps: Keeps, reservesAny: boolean): string | Judgement {
  const { body, parity, text } = translation;
  let latest = NO_ZONE;
  const zoneOf = parity.zoneOf.map((zone) => (latest = zone === UNPAIRED ? latest : zone));
  return cutByMarkers(translation, body.markers, use, {
    keeps: (marker) =>
      keeps(zoneOf[marker] ?? NO_ZONE) && permits(markerPolicy(translation, body.markers[marker]), use),
    // Words that the page does not have in this place may have come from a zone that reserves them.
    holes: reservesAny ? text.added : [],
  });
}

function openZones(report: Report, use: Use): Keeps {
  return (index) => {
    const zone = report.zones[index];
    return stateAt(zone ?? report, use) === 'permitted' && isMeantToPermit(zone, use);
  };
}

/** Each by the region where the refusal starts. */
function withheldRegions({ zones }: Report, isOpen: Keeps, isMain: Keeps): string[] {
  // Nothing inherits, so a container inside such a region may be given all the same.
  const holdsGiven = zones.map(() => false);
  for (let index = zones.length - 1; index >= 0; index--) {
    const { parent, sample } = itemAt(zones, index);
    if (parent !== NO_ZONE)
      holdsGiven[parent] ||= holdsGiven[index] || (sample !== '' && isOpen(index) && isMain(index));
  }
  const names = zones.flatMap((zone, index) =>
    !isOpen(index) && isOpen(zone.parent) ? `${zoneTitle(zone)}${holdsGiven[index] ? ' (in part)' : ''}` : [],
  );
  const isRestClosed = !isOpen(NO_ZONE) && zones.some((_, index) => isMain(index) && !isOpen(index));
  return [...new Set([...names, ...(isRestClosed ? ['rest of the page'] : [])])];
}

function fromExchange(
  deployment: Deployment,
  exchange: Exchange,
  use: Use,
  keeps: Keeps,
  reservesAny: boolean,
): string | Judgement {
  if (exchange.body === 'unread') {
    // All has one policy, so where a line for each container is all that looks like a marker, nothing needs parsing.
    const markers = markerLines(exchange.source);
    const { containers } = exchange.page.outline;
    const isPaired =
      markers.length === containers.length && markers.every(({ name }, zone) => name === containers[zone]?.name);
    if (isPaired && markers.length) return cutByMarkers(exchange, markers, use, { keeps, holes: [] });
  }
  const translation = deployment.translation ?? withContent(deployment).translation;
  if (!translation) return review('The page’s .ax.md is too tangled to read.');
  return fromTranslation(translation, use, keeps, reservesAny);
}

/** A judgement says why nothing can be taken. */
export function takeFromPage(deployment: Deployment, served: ServedPage, report: Report, use: Use): Taken | Judgement {
  const { exchange } = deployment;
  let content: PageContent | undefined;
  const read = (): PageContent => (content ??= readPage(served.page, []));
  const isMain = mainContentOf(served, read);
  const isOpen = openZones(report, use);
  const keeps: Keeps = (zone) => isMain(zone) && isOpen(zone);
  const reservesAny = report.uses[use].state !== 'permitted';
  const markdown = exchange
    ? fromExchange(deployment, exchange, use, keeps, reservesAny)
    : fromHtml(served, read(), keeps);
  return typeof markdown === 'string' ? { markdown, withheld: withheldRegions(report, isOpen, isMain) } : markdown;
}

/** Markers do not say where a zone ends, so the main content runs from its first marker to the end of the file. */
export function takeFromExchange(exchange: LoneExchange, body: Body, use: Use): Taken {
  const { markers } = body;
  const first = markers.findIndex(({ name }) => exchange.manifest?.contentZones.includes(name));
  const open = markers.map((marker) => isSound(marker) && permits(markerPolicy(exchange, marker), use));
  const withheld = markers.filter((_, index) => !open[index] && open[index - 1] !== false).map(({ name }) => name);
  const markdown = cutTranslation(exchange, markers, {
    keeps: (marker) => marker >= first && open[marker] === true,
    holes: [],
  });
  return { markdown, withheld: [...new Set(withheld)] };
}
