// The writer for a site that renders its pages on a server.

import { isWebUrl, requestUrl } from '../ames/urls';
import { parsePage } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { asWarning } from '../report/finding';
import { toText } from '../words/message';
import { type Config, checkConfig } from './config';
import { readEarlier } from './earlier';
import { writeExchange } from './exchange';
import { writeHtml } from './html';
import { applyPatches } from './patches';
import { planPage } from './plan';
import { settingsFor } from './settings';
import { bindingDefault, writeSiteFile } from './site-file';
import { describeWidening, type Widening } from './widening';

export interface ApplyOptions {
  /** The page's address or path. Its host is always the one in the config. */
  url: string;
  rules: Config;
  /** The page's earlier `.ax.md`, whose reservations and hand-written fields are kept. */
  earlier?: string;
  /** The text of the site file, where the config does not write it. */
  siteFile?: string;
  /** Lets the config permits more than the page, `earlier` or `siteFile` already does. */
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
  const config = checkConfig(options.rules);
  const { widen, siteFile = '' } = options;
  if (!options.url.startsWith('/') && !isWebUrl(options.url))
    throw new TypeError('`url` must be a path or an http(s) URL.');
  const { origin } = new URL(config.site);
  const { pathname, search } = new URL(options.url.startsWith('/') ? origin + options.url : options.url);
  const url = requestUrl(origin + pathname + search);
  const settings = settingsFor(config, url);
  if (settings.publish === 'skip') return { html, markdown: null, markdownUrl: null, warnings: [] };

  const mark = html.startsWith('\uFEFF') ? '\uFEFF' : '';
  const page = parsePage(html.slice(mark.length), true, syntaxOf(options.contentType));
  const earlier = readEarlier(options.earlier ?? '');
  if (earlier && !earlier.manifest)
    throw new TypeError('The manifest of `earlier` is not valid YAML, so what it reserves is unknown.');
  const plan = planPage({ page, url, settings, earlier, widen, siteDefault: bindingDefault(config, siteFile) });
  const exchange = writeExchange(plan);
  return {
    html: mark + applyPatches(page.text, writeHtml(plan).patches),
    markdown: exchange?.text ?? null,
    markdownUrl: plan.exchangeUrl,
    warnings: [
      ...(widen ? [] : plan.widenings.map(heldBack)),
      ...[...plan.findings, ...(exchange?.findings ?? [])].map(asWarning),
    ],
  };
}

/** The text of `/.well-known/ames-ai.txt`, or null where the config has no `sitePolicy`. */
export function siteFileFor(config: Config): string | null {
  return writeSiteFile(checkConfig(config), '', false)?.text ?? null;
}
