import { baseUrl, exchangeLinks } from '../ames/head';
import { exchangeLinkTag, inlineStatement, policyTag, sitemapEntry, USAGE_LINK } from '../ames/snippets';
import { hostOf, hostsMatch, liveUrl, parseUrl } from '../ames/urls';
import { isIsoDate } from '../ames/values';
import { type ParsedPage, parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { buildReport } from '../report/build';
import type { Finding } from '../report/finding';
import type { Verdict } from '../report/report';
import { readDeployment } from '../resolve/deployment';
import type { Caution } from './cautions';
import { describeChanges } from './changes';
import { readPage } from './content-zone';
import { type WrittenDocument, writeDocument } from './document';
import { type Draft, statedBy } from './draft';
import { declaredMedia, handWrittenBlocks } from './hand-written';
import { escapeText, escapeUrl } from './markdown/escape';
import { type Metadata, readMetadata } from './metadata';
import { asFile, type Served, servedManifest, servedSite, siteFileOf, zoneKeys } from './served';
import { writeSiteFile } from './site-file';
import { applyPatches, headPatches, type SourceEdit, spelledFor, zonePatches } from './source-edits';

export interface WrittenFile {
  url: string;
  text: string;
  /** Against the file that is served now. Absent where there is none. */
  changes?: string[] | null;
}

export interface Created {
  headTags: string;
  edits: SourceEdit[];
  /** How many edits there are beyond those listed. */
  unlistedEdits: number;
  exchange: (WrittenFile & { sitemap: string; llms: string; omissions: number }) | null;
  site: WrittenFile | null;
  /** Set when the served manifest cannot be read, so that its hand-written blocks could not be kept. */
  lostHandWritten: boolean;
  cautions: Caution[];
  /** Set when the page's address has a query that its canonical URL lacks, so that other pages may get the same file name. */
  ignoresQuery: boolean;
  /** The page as it will be, for the overlay. */
  preview: Verdict;
  /** Our own validator's findings on the result. */
  findings: Finding[];
}

const MAX_LISTED_EDITS = 2000;

/** Beside the page, under its name. A query that is part of the page's identity goes into the name. */
function defaultExchangeUrl(pageUrl: string, canonical: string): string {
  const { origin, pathname } = new URL(pageUrl);
  const own = hostsMatch(hostOf(canonical), hostOf(pageUrl)) && new URL(canonical).pathname === pathname;
  const query = own ? new URL(canonical).search.replace(/\W+/g, '-') : '';
  return `${origin}${pathname.replace(/\/+$|\.(?:html?|php|aspx?)$/i, '') || '/index'}${query}.ax.md`;
}

function writeExchange(
  served: Served,
  draft: Draft,
  page: ParsedPage,
  url: string,
  metadata: Metadata,
  contentZones: string[],
): WrittenDocument {
  const earlier = servedManifest(served);
  const manifest = earlier?.manifest;
  const kept = draft.keepHandWritten ? manifest : null;
  const earlierDate = (key: string): string | null => {
    const value = manifest?.fields[key];
    return typeof value === 'string' && isIsoDate(value) ? value : null;
  };
  return writeDocument(
    page,
    {
      url,
      metadata: {
        ...metadata,
        published: metadata.published ?? earlierDate('date_published'),
        modified: metadata.modified ?? earlierDate('date_modified'),
      },
      publisher: draft.publisher.trim(),
      stated: statedBy(draft.page),
      contentZones,
      dynamicDom: draft.dynamicDom,
      withBody: draft.offer === 'translation',
      handWritten: kept
        ? handWrittenBlocks(kept, served.sources.exchange.slice(0, earlier?.frontMatter.bodyStart))
        : '',
      declaredMedia: kept ? declaredMedia(kept) : new Map(),
      imageType: kept?.fields.media === undefined ? draft.imageType : null,
      omitted: [],
    },
    readPage(page),
  );
}

/** Writes what a draft asks for, applies it to a copy of the page, and inspects the result. */
export function createFiles(served: Served, draft: Draft, today: string): Created {
  const { sources, staging } = served;
  const url = liveUrl(served.url, staging);
  const original = parsePage(sources.page, true, syntaxOf(served.contentType));
  const read = readMetadata(original, url);
  const metadata = { ...read, canonical: liveUrl(read.canonical, staging) };
  const stated = statedBy(draft.page);
  const exchangeUrl =
    draft.offer === 'head' ? null : liveUrl(served.exchangeUrl ?? defaultExchangeUrl(url, metadata.canonical), staging);
  const tags = spelledFor(original, [
    USAGE_LINK,
    policyTag(stated),
    ...(exchangeUrl ? [exchangeLinkTag(exchangeUrl)] : []),
  ]);

  const choices = zoneKeys(original.outline.containers).map((key) => draft.zones[key]);
  const isLinked = (href: string): boolean =>
    parseUrl(href, baseUrl(original.outline, served.url))?.href === served.exchangeUrl;
  const patches = [...headPatches(original, tags, isLinked), ...zonePatches(original, choices, stated)];
  const page = parsePage(applyPatches(sources.page, patches), true, original.syntax);
  const contentZones = [
    ...new Set(page.outline.containers.filter((_, zone) => choices[zone]?.content).map(({ name }) => name)),
  ];
  const translation = exchangeUrl && writeExchange(served, draft, page, url, metadata, contentZones);
  const site = servedSite(served);
  const siteText =
    draft.site &&
    writeSiteFile(
      {
        site: url,
        publisher: draft.publisher,
        policy: inlineStatement(stated),
        sitePolicy: inlineStatement(statedBy(draft.site)),
      },
      sources.site,
      true,
    )?.text;

  const [link] = exchangeLinks(page.outline, served.url);
  const report = buildReport(
    readDeployment({
      url: served.url,
      staging,
      live: null,
      pageFile: asFile(served.url, 'page', page.text),
      page,
      substitution: null,
      siteFile: siteFileOf(served, siteText ?? ''),
      linked: link && translation ? { link, file: asFile(link.url, 'exchange', translation.markdown) } : null,
    }),
  );

  const earlier = servedManifest(served);
  const edits = patches.flatMap(({ edit }) => edit ?? []);
  const { policy, layer, terms, uses, zones } = report;
  return {
    headTags: tags.join('\n'),
    edits: edits.slice(0, MAX_LISTED_EDITS).map((edit) => edit()),
    unlistedEdits: Math.max(0, edits.length - MAX_LISTED_EDITS),
    exchange:
      exchangeUrl && translation
        ? {
            url: exchangeUrl,
            text: translation.markdown,
            ...(earlier && { changes: describeChanges(sources.exchange, translation.markdown) }),
            sitemap: sitemapEntry(exchangeUrl, today),
            llms: `- [${escapeText(metadata.title || hostOf(url))}](${escapeUrl(exchangeUrl)})`,
            omissions: translation.omissions.length,
          }
        : null,
    site: siteText
      ? {
          url: liveUrl(siteFileOf(served, '').url, staging),
          text: siteText,
          ...(site.content && { changes: describeChanges(sources.site, siteText) }),
        }
      : null,
    cautions: translation ? translation.cautions : [],
    lostHandWritten: Boolean(translation && earlier && !earlier.manifest && earlier.frontMatter.fault !== 'missing'),
    ignoresQuery: Boolean(
      translation && !served.exchangeUrl && new URL(url).search && !new URL(metadata.canonical).search,
    ),
    preview: { policy, layer, terms, uses, zones },
    findings: report.findings.filter(({ severity }) => severity !== 'note'),
  };
}
