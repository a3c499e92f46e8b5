// One `Request` to `Response` function in front of a site that renders on a server.

import { requireArgument } from '../ames/arguments';
import { isExchangePath } from '../ames/head';
import { SITE_FILE_PATH } from '../ames/policy';
import { carriesCredential } from '../ames/tokens';
import { underOrigin, withoutQuery } from '../ames/urls';
import { charsetOf, decode } from '../gather/decode';
import { type Download, keptHeaders } from '../gather/download';
import { pendingFile } from '../gather/file';
import { readServedPage } from '../gather/served-page';
import { finding } from '../report/command-rules';
import { from, say } from '../words/message';
import { isUnder, PAGE_ENDINGS, pageUrlFor } from '../write/addresses';
import { type Config, checkConfig } from '../write/config';
import { writeExchange } from '../write/exchange';
import { writeHtml } from '../write/html';
import { patchBytes } from '../write/patch-bytes';
import type { Plan } from '../write/plan';
import { writeSiteFile } from '../write/site-file';
import { wideningFinding } from '../write/widening';
import { receivePage } from './body';
import { anonymousRequest, asServer, type Origin, siteFilesFrom } from './origin';
import { isTheirs, planRendered } from './plan';
import { cachingOf, editedPage, isFailing, isRead, noFile, withCookiesOf, writtenFile } from './responses';
import { type OnWarning, toConsole, warningOnce } from './warnings';

export interface HandlerOptions {
  /** Takes the warnings that would go to the console. It is called once for each cause. */
  onWarning?: OnWarning;
}

export type Handler = (request: Request) => Promise<Response>;

const HTML_TYPE = /^\s*(?:text\/html|application\/xhtml\+xml)\s*(?:[;,]|$)/i;
/** A server that does not know the ending sends one of the last two. */
const MARKDOWN_TYPE = /^\s*(?:$|text\/(?:x-)?markdown|text\/plain|\w+\/octet-stream)/i;
/** A path that has no ending, or one that a page has. */
const PAGE_PATH = /(?:\/[^.]*|\.(?:x?html?|php|aspx?|jsp))$/i;
const PARTIAL_HEADERS = ['if-none-match', 'if-modified-since', 'range', 'if-range'];

const UNEDITED = {
  'too-long': 'it is too large, or did not end in time',
  compressed: 'it is compressed in a way that cannot be undone here',
  redirected: 'the origin function followed a redirect, which it should hand back',
};

const isHtml = ({ headers }: Response): boolean =>
  HTML_TYPE.test(headers.get('content-type') ?? '') &&
  !/^\s*attachment/i.test(headers.get('content-disposition') ?? '');

/** What a redirect led to is another page, with rules of its own. */
const isWholePage = (response: Response): boolean =>
  response.status === 200 && !response.redirected && isHtml(response);

const drop = (response: Response): void => void response.body?.cancel().catch(() => undefined);

/** The origin's "not modified", its headers alone or a range of its bytes says nothing true of the edited page. */
function mayStandForPage(request: Request, response: Response): boolean {
  const { status, headers } = response;
  if (!isRead(request)) return false;
  if (status === 200) return request.method === 'HEAD' && isHtml(response);
  if (status !== 206 && status !== 304) return false;
  // Several ranges come as `multipart/byteranges`, which hides their type.
  if (!/^(?:multipart\/|$)/i.test(headers.get('content-type') ?? '')) return isHtml(response);
  return request.headers.get('accept')?.includes('text/html') || PAGE_PATH.test(new URL(request.url).pathname);
}

function wholePageRequest({ url, headers: own, signal }: Request): Request {
  const headers = new Headers(own);
  for (const name of PARTIAL_HEADERS) headers.delete(name);
  headers.set('accept-encoding', 'identity');
  return new Request(url, { headers, redirect: 'manual', signal });
}

class SiteHandler {
  private readonly siteFiles: ReturnType<typeof siteFilesFrom>;

  constructor(
    private readonly config: Config,
    private readonly origin: Origin,
    private readonly warn: ReturnType<typeof warningOnce>,
  ) {
    this.siteFiles = siteFilesFrom(origin);
  }

  async handle(request: Request): Promise<Response> {
    const url = underOrigin(this.config.site, request.url);
    if (isRead(request) && new URL(url).pathname === SITE_FILE_PATH) return this.siteFile(request);
    const isExchange = isRead(request) && isExchangePath(url);
    // The page decides: `/blog.ax.md` is outside the base path `/blog`, though its page is not.
    const isOurs = isUnder(isExchange ? pageUrlFor(url) : url, this.config.site);
    if (!isOurs) return this.origin(request);
    return isExchange ? this.exchange(request) : this.page(request);
  }

  private async siteFile(request: Request): Promise<Response> {
    if (!this.config.sitePolicy) return this.origin(request);
    const { siteFile, isSiteFileUnread } = await this.siteFiles(request);
    if (isSiteFileUnread) {
      const message = say`The site fails when asked for its own site file, which may be stricter, so none is served.`;
      this.warn([finding('unwritten', { message, fix: say`Have that address answer 404.` })], request.url);
    }
    const written = !isSiteFileUnread && writeSiteFile(this.config, siteFile, false);
    if (!written) return this.origin(request);
    this.warn(
      written.widenings.map((widening) => wideningFinding(widening, 'serve')),
      request.url,
    );
    return writtenFile(request, written.text, {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-cache',
    });
  }

  private async page(request: Request): Promise<Response> {
    let response = await this.origin(request);
    if (mayStandForPage(request, response)) {
      const whole = await this.origin(wholePageRequest(request));
      drop(isWholePage(whole) ? response : whole);
      if (!isWholePage(whole)) return response;
      response = withCookiesOf(response, whole);
    }
    if (response.redirected && isHtml(response)) this.warnUnedited(request.url, UNEDITED.redirected);
    if (!isWholePage(response)) return response;
    let received = await receivePage(response);
    if ('cause' in received && received.cause === 'compressed' && isRead(request)) {
      drop(received.response);
      response = withCookiesOf(response, await this.origin(wholePageRequest(request)));
      if (!isWholePage(response)) return response;
      received = await receivePage(response);
    }
    if ('cause' in received) {
      if (received.cause !== 'fragment') this.warnUnedited(request.url, UNEDITED[received.cause]);
      if (request.method !== 'HEAD') return received.response;
      drop(received.response);
      return new Response(null, response);
    }

    const file = this.fileOf(request.url, response, received.bytes);
    const edited = await this.withPlan(request, file, (plan) =>
      patchBytes(file.bytes, plan.job.page.text, charsetOf(file), writeHtml(plan).patches),
    );
    return editedPage(request, response, edited instanceof Uint8Array ? edited : file.bytes);
  }

  private async exchange(request: Request): Promise<Response> {
    if (carriesCredential(request.url)) return noFile(request);
    let url = pageUrlFor(request.url);
    let response = await this.origin(anonymousRequest(url, request));
    for (const ending of url === withoutQuery(url) ? PAGE_ENDINGS : []) {
      if (response.status !== 404) break;
      drop(response);
      url = withoutQuery(request.url).replace(/\.ax\.md$/, ending);
      response = await this.origin(anonymousRequest(url, request));
    }
    const received = isWholePage(response) ? await receivePage(response) : { response };
    if ('response' in received) {
      drop(received.response);
      // `/story/` may link a `/story.ax.md` of its own, while `/story` redirects.
      return isFailing(response.status) ? noFile(request, response.status) : this.originsOwn(request);
    }
    const file = this.fileOf(url, response, received.bytes);
    const written = await this.withPlan(request, file, (plan) => (isTheirs(plan) ? 'theirs' : writeExchange(plan)));
    if (written === 'theirs' || written === 'skipped') return this.originsOwn(request);
    if (!written) return noFile(request);
    this.warn(written.findings, file.url);
    return writtenFile(request, written.text, {
      ...cachingOf(response),
      'content-type': 'text/markdown; charset=utf-8',
      link: `<${written.metadata.canonical}>; rel="canonical"`,
    });
  }

  /** A `.ax.md` that the site wrote itself. */
  private async originsOwn(request: Request): Promise<Response> {
    const response = await this.origin(anonymousRequest(request.url, request));
    if (
      response.status !== 200 ||
      response.redirected ||
      !MARKDOWN_TYPE.test(response.headers.get('content-type') ?? '')
    ) {
      drop(response);
      return noFile(request);
    }
    const headers = new Headers(response.headers);
    headers.delete('set-cookie');
    if (request.method === 'HEAD') drop(response);
    return new Response(request.method === 'HEAD' ? null : response.body, { headers });
  }

  private fileOf(url: string, { headers }: Response, bytes: Uint8Array): Download {
    const inProduction = underOrigin(this.config.site, url);
    return { ...pendingFile(inProduction, 'page'), state: 'found', headers: keptHeaders(headers), bytes };
  }

  /** Null where the page cannot be edited. It is served all the same. */
  private async withPlan<Written>(
    request: Request,
    download: Download,
    write: (plan: Plan) => Written,
  ): Promise<Written | 'skipped' | null> {
    const site = await this.siteFiles(request);
    try {
      const file = decode(download);
      const page = readServedPage(file);
      if ('cause' in page) {
        if (page.cause !== 'refresh') this.warnUnedited(file.url, `it is not a whole page (${page.cause})`);
        return null;
      }
      const plan = planRendered({ file, page, isRepeatable: isRead(request) }, this.config, site);
      if (!plan) return 'skipped';
      this.warn([...plan.widenings.map((widening) => wideningFinding(widening, 'serve')), ...plan.findings], file.url);
      return write(plan);
    } catch (error) {
      this.warnUnedited(download.url, error instanceof Error ? error.message : String(error));
      return null;
    }
  }

  private warnUnedited(url: string, cause: string): void {
    const message = say`The page is served without its tags, so agents take the site’s default: ${from.page.name(cause)}.`;
    this.warn([finding('unwritten', { message, fix: say`Remove the cause, or put the tags in its template.` })], url);
  }
}

/** Tags the pages of `origin`, and serves each `.ax.md` and the site file. All else passes through. */
export function createHandler(rules: Config, origin: Origin, { onWarning = toConsole }: HandlerOptions = {}): Handler {
  requireArgument(rules && typeof rules === 'object', 'rules', 'a config, as `parseRules` gives it');
  requireArgument(typeof origin === 'function', 'origin', 'a function from a Request to a Response');
  requireArgument(typeof onWarning === 'function', 'onWarning', 'a function');
  const handler = new SiteHandler(checkConfig(rules), asServer(origin), warningOnce(onWarning));
  return (request) => handler.handle(request);
}
