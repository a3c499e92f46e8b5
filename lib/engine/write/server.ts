// The writer for a site that renders its pages on a server.
import { isWebUrl, requestUrl } from '../ames/urls';
import { parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { toText } from '../words/message';
import { writePage } from './page';
import { applyPatches } from './patches';
import { settingsFor } from './settings';
import { siteDefaultIn, writeSiteFile } from './site-file';
import { checkRules, type SiteRules } from './site-rules';
import { describeWidening, type Widening } from './widening';

export interface ApplyOptions {
  /** The page's address or path. Its host is always the one in the rules. */
  url: string;
  rules: SiteRules;
  /** The page's earlier `.ax.md`, whose reservations and hand-written fields are kept. */
  earlier?: string;
  /** The text of the site file, where the rules do not write it. */
  siteFile?: string;
  /** Lets the rules permit more than the page, `earlier` or `siteFile` already does. */
  widen?: boolean;
  /** `application/xhtml+xml` is read as XML. */
  contentType?: string;
}

export interface Applied {
  html: string;
  /** The page's `.ax.md`, to be served at `markdownUrl`. Both are null where the page has none. */
  markdown: string | null;
  markdownUrl: string | null;
  warnings: string[];
}

const heldBack = (widening: Widening): string => `${toText(describeWidening(widening))} It was not widened.`;

export function applyRules(html: string, options: ApplyOptions): Applied {
  const rules = checkRules(options.rules);
  const { earlier, widen, siteFile = '' } = options;
  if (!options.url.startsWith('/') && !isWebUrl(options.url))
    throw new TypeError('`url` must be a path or an http(s) URL.');
  const { origin } = new URL(rules.site);
  const { pathname, search } = new URL(options.url.startsWith('/') ? origin + options.url : options.url);
  const url = requestUrl(origin + pathname + search);
  const settings = settingsFor(rules, url);
  if (settings.publish === 'skip') return { html, markdown: null, markdownUrl: null, warnings: [] };

  const mark = html.startsWith('\uFEFF') ? '\uFEFF' : '';
  const page = parsePage(html.slice(mark.length), true, syntaxOf(options.contentType));
  const written = writePage({
    page,
    url,
    rules,
    settings,
    earlier,
    widen,
    siteDefault: siteDefaultIn(siteFile, rules.site),
  });
  if (written.isEarlierUnreadable)
    throw new TypeError('The manifest of `earlier` is not valid YAML, so what it reserves is unknown.');
  return {
    html: mark + applyPatches(page.text, written.patches),
    markdown: written.exchange?.text ?? null,
    markdownUrl: written.exchange?.url ?? null,
    warnings: [
      ...(widen ? [] : written.widenings.map(heldBack)),
      ...written.cautions.map(({ message }) => toText(message)),
    ],
  };
}

/** The text of `/.well-known/ames-ai.txt`, or null where the rules have no `sitePolicy`. */
export function siteFileFor(rules: SiteRules): string | null {
  return writeSiteFile(checkRules(rules), '', false)?.text ?? null;
}
