// Gives an agent the text that a use permits, and no other.

import { canonicalUrl, isExchangePath } from '../ames/head';
import { permits, SITE_FILE_PATH, type Use } from '../ames/policy';
import { publicUrl } from '../ames/tokens';
import { isSamePage, isWebUrl, requestUrl, type Staging, withoutQuery } from '../ames/urls';
import { stateAt } from '../ames/uses';
import { decode, onlyIfText, type TextFile } from '../gather/decode';
import { failedDownload, type GetFile } from '../gather/download';
import { describeFailure } from '../gather/file';
import { guarded } from '../gather/guard';
import { gatherPage } from '../gather/page';
import { isUnreachable } from '../gather/robots';
import { withBody } from '../parse/exchange-body';
import { answerReport } from '../report/answer';
import type { Report } from '../report/report';
import { withSignals } from '../report/surroundings';
import { type LoneExchange, ownSource, readAlone, speaksAlone, standingOf } from '../resolve/alone';
import { needsContent } from '../resolve/answers';
import { withContent } from '../resolve/compared';
import { type Deployment, type Exchange, readDeclarations, type ServedPage } from '../resolve/deployment';
import { readSiteDeclaration } from '../resolve/site-declaration';
import { PLACE_NAMES } from '../signals/evidence';
import { readSignals } from '../signals/index';
import { evidenceOf, getSiteSignals, type SiteSignals } from '../signals/site-signals';
import { clip, collapseSpace } from '../text/strings';
import { listOfUses } from '../words/uses';
import { readMetadata } from '../write/metadata';
import { isPaywalled } from '../write/paywall';
import { deny, type Judgement, judge, judgeAccess, judgeSignals, judgeState, review } from './judge';
import { type Attribution, describeWithheld, type Reading } from './reading';
import { type Taken, takeFromExchange, takeFromPage } from './take';

export interface ReadRequest {
  use: Use;
  /** The name that robots.txt knows the agent by. */
  agent?: string | undefined;
  staging?: Staging | null;
}

interface Inspected {
  deployment: Deployment;
  report: Report;
}

const MAX_NAME_LENGTH = 300;
const NO_TEXT = review('The publisher gives this page a manifest with no text.');

function refusal(judgement: Judgement, url: string): Reading {
  return { ...judgement, markdown: null, attribution: { url: publicUrl(url) }, withheld: [] };
}

function attributionOf(url: string, names: { title: unknown; publisher: unknown }): Attribution {
  const given = Object.entries(names).flatMap(([key, name]) =>
    typeof name === 'string' && name.trim() ? [[key, clip(collapseSpace(name), MAX_NAME_LENGTH)]] : [],
  );
  return { url, ...Object.fromEntries(given) };
}

function isAnothers({ manifest, page, url }: Exchange): boolean {
  const named = manifest?.fields.canonical_url;
  if (typeof named !== 'string' || !isWebUrl(named)) return false;
  const own = [url, withoutQuery(url), publicUrl(url), canonicalUrl(page.outline, url) ?? url];
  return !own.some((address) => isSamePage(address, named));
}

class PageReader {
  private readonly sites = new Map<string, Promise<SiteSignals>>();

  constructor(
    private readonly getFile: GetFile,
    private readonly request: ReadRequest,
  ) {}

  async readPage(url: string): Promise<Reading> {
    const inspected = await this.inspect(url);
    return 'outcome' in inspected ? inspected : this.fromPage(inspected);
  }

  /** Its page is read too, where there is one, since that may reserve more. */
  async readExchange(url: string): Promise<Reading> {
    const barred = await this.judgeRobots(url);
    if (barred) return refusal(barred, url);
    const [download, siteFile] = await Promise.all([
      this.getFile(url, 'exchange'),
      this.getFile(new URL(SITE_FILE_PATH, url).href, 'site'),
    ]);
    const file = onlyIfText(decode(download));
    if (file.state !== 'found') return refusal(review(`The .ax.md could not be read: ${describeFailure(file)}.`), url);
    const exchange = readAlone(file.text, readSiteDeclaration(onlyIfText(decode(siteFile)), file.finalUrl, null));
    const source = ownSource(exchange.manifest?.fields.canonical_url, file);
    if (!source) return refusal(review('The .ax.md names no page of its own site as its source.'), url);

    const getOnce: GetFile = async (address, kind) => (address === url ? download : this.getAllowed(address, kind));
    const inspected = await this.inspect(source, getOnce);
    if ('outcome' in inspected) return inspected;
    const standing = standingOf(file, inspected.deployment);
    if (standing === 'linked') return this.fromPage(inspected);
    const byHeaders = await this.judgeHeaders(file);
    if (byHeaders) return refusal(byHeaders, source);
    if (speaksAlone(standing)) return this.fromExchangeAlone(exchange, inspected, source);
    const doubt = standing === 'not-linked' ? 'does not link it' : 'could not be read';
    return refusal(review(`The page of this .ax.md ${doubt}, and may permit less.`), source);
  }

  private siteOf(url: string): Promise<SiteSignals> {
    const { origin } = new URL(url);
    const site = this.sites.get(origin) ?? getSiteSignals(this.getFile, origin);
    this.sites.set(origin, site);
    return site;
  }

  private async judgeRobots(url: string): Promise<Judgement | null> {
    const { file, robots } = await this.siteOf(url);
    return judgeAccess(isUnreachable(file) ? null : !robots.access(url, this.request.agent ?? '*').allowed);
  }

  private readonly getAllowed: GetFile = async (url, kind) => {
    const barred = kind === 'exchange' && (await this.judgeRobots(url));
    if (!barred) return this.getFile(url, kind);
    return failedDownload(url, kind, barred.outcome === 'deny' ? 'disallowed' : 'robots-unread');
  };

  private async inspect(url: string, getFile = this.getAllowed): Promise<Inspected | Reading> {
    const barred = await this.judgeRobots(url);
    if (barred) return refusal(barred, url);
    const gathered = await gatherPage(url, { getFile, staging: this.request.staging ?? null });
    const barredAfterRedirect = await this.judgeRobots(gathered.url);
    if (barredAfterRedirect) return refusal(barredAfterRedirect, gathered.url);
    const declared = readDeclarations(gathered);
    const deployment = needsContent(declared) ? withContent(declared) : declared;
    const site = await this.siteOf(gathered.url);
    return { deployment, report: await withSignals(answerReport(deployment), deployment, getFile, { site }) };
  }

  /** A `.ax.md` may be kept out of search results for its page's sake, so only its other refusals count. */
  private async judgeHeaders(file: TextFile | null): Promise<Judgement | null> {
    const { use, agent } = this.request;
    if (!file || use === 'index') return null;
    const head = { headers: file.headers, metas: [], links: [], licences: [], base: file.finalUrl };
    return judgeSignals(await readSignals(evidenceOf(file.finalUrl, head), this.getFile, null), use, agent);
  }

  private async fromPage({ deployment, report }: Inspected): Promise<Reading> {
    const { served, exchange, url } = deployment;
    const { use, agent } = this.request;
    const judgement = judge(report, use, agent);
    if (judgement.outcome !== 'allow' || !served) return refusal(judgement, url);
    if (isPaywalled(served.page))
      return refusal(review('The page is not free to read, so none of its text is given.'), url);
    const byHeaders = await this.judgeHeaders(exchange && deployment.exchangeFile);
    if (byHeaders) return refusal(byHeaders, url);
    if (exchange && isAnothers(exchange)) return refusal(review('The page links the .ax.md of another page.'), url);
    if (exchange && !exchange.body) return refusal(NO_TEXT, url);
    if (served.link && !exchange)
      return refusal(review('The page’s .ax.md is missing, so what the publisher leaves out is not known.'), url);

    const taken = takeFromPage(deployment, served, report, use);
    if ('outcome' in taken) return refusal(taken, url);
    return this.given(
      taken,
      judgement.reason,
      pageAttribution(deployment, served, stateAt(report, use) === 'permitted'),
    );
  }

  private fromExchangeAlone(exchange: LoneExchange, { deployment, report }: Inspected, source: string): Reading {
    const { use, agent } = this.request;
    const { body, manifest, alone } = withBody(exchange);
    const state = stateAt({ policy: alone }, use);
    if (state !== 'permitted' && state !== 'reserved') return refusal(judgeState(state, use), source);
    const taken = body && typeof body !== 'string' ? takeFromExchange(exchange, body, use) : null;
    if (state === 'reserved' && !taken?.markdown.trim()) return refusal(judgeState(state, use), source);
    if (!manifest?.stated) return refusal(review('The permissions in this .ax.md are invalid.'), source);
    // A page that is not there has no tags or headers to miss.
    const rows = report.signals?.rows.map((row) => ({
      ...row,
      unread: row.unread.filter((place) => place !== PLACE_NAMES.page),
    }));
    const objection = judgeSignals(report.signals && rows ? { ...report.signals, rows } : null, use, agent);
    if (objection) return refusal(objection, source);
    if (!taken || (deployment.page && isPaywalled(deployment.page))) return refusal(NO_TEXT, source);
    const { title, publisher } = manifest.fields;
    const attribution = attributionOf(source, { title: permits(alone, use) && title, publisher });
    return this.given(taken, `The .ax.md, read without its page, permits ${listOfUses([use])}.`, attribution);
  }

  private given({ markdown, withheld }: Taken, reason: string, attribution: Attribution): Reading {
    const name = listOfUses([this.request.use]);
    if (markdown.trim()) {
      const without = withheld.length ? ` Left out: ${describeWithheld(withheld)}.` : '';
      return { outcome: 'allow', reason: reason + without, markdown: `${markdown.trimEnd()}\n`, attribution, withheld };
    }
    const judgement = withheld.length
      ? deny(`None of the page’s main content permits ${name}.`)
      : review('The page has no text until its scripts have run.');
    return { ...refusal(judgement, attribution.url), withheld };
  }
}

/** The title is the page's own text, so it is given only where the page as a whole permits the use. */
function pageAttribution({ exchange, site, url }: Deployment, { page }: ServedPage, withTitle: boolean): Attribution {
  const { canonical, title, publisher } = readMetadata(page, url);
  const declared =
    exchange?.manifest?.fields.publisher ?? (site.stated && site.content?.fields.get('AMES-Publisher')?.value);
  const source = ownSource(canonical, { finalUrl: url }) ?? publicUrl(url);
  return attributionOf(source, { title: withTitle && title, publisher: declared ?? publisher });
}

/** `address` is a page's or a `.ax.md`'s. */
export function readWith(getFile: GetFile, address: string, request: ReadRequest): Promise<Reading> {
  const url = requestUrl(address);
  // robots.txt knows an agent by its name alone, without a version.
  const agent = request.agent?.replace(/[/ ].*/s, '');
  const reader = new PageReader(guarded(getFile, url, request.staging), { ...request, agent });
  return isExchangePath(url) ? reader.readExchange(url) : reader.readPage(url);
}
