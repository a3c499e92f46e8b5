// Whether the manifest describes the page that links to it.

import { zoneName } from '../ames/containers';
import { canonicalUrl } from '../ames/head';
import { publicUrl } from '../ames/tokens';
import { isSameAddress, productionUrl, requestUrl, withoutQuery, withoutReferral } from '../ames/urls';
import type { Manifest } from '../parse/manifest';
import { manifestIssues } from '../parse/manifest-issues';
import { spanOfElement, topElement } from '../parse/page';
import type { Exchange } from '../resolve/deployment';
import { collapseSpace } from '../text/strings';
import { from, listOfParts, say } from '../words/message';
import type { Rule } from './rule';
import { closest } from './suggest';

export interface AgreementContext extends Exchange {
  manifest: Manifest;
}

/** A field's text, unless another rule has already found fault with it. */
function validText(manifest: Manifest, key: string): string | null {
  const { fields } = manifest;
  const value = fields[key];
  return typeof value === 'string' && !manifestIssues(manifest).some(({ path }) => path[0] === key) ? value : null;
}

const comparableTitle = (title: string): string => collapseSpace(title).normalize('NFC');

export const agreementRules: Rule<AgreementContext>[] = [
  {
    id: 'title-differs',
    title: 'The manifest’s title is not the page’s',
    severity: 'error',
    section: '3.1',
    file: 'exchange',
    regenerates: 'instead',
    *check({ manifest, page }) {
      const title = validText(manifest, 'title');
      const actual = page.outline.title ?? '';
      if (title === null || comparableTitle(title) === comparableTitle(actual)) return;
      const onPage = actual ? say`is ${from.page.quote(actual)}` : say`{<title>} is missing or empty`;
      yield {
        message: say`The manifest’s title is ${from.exchange.quote(title)}, but the page’s ${onPage}.`,
        fix: actual ? say`Copy the page’s {<title>} exactly.` : say`Give the page the same {<title>}.`,
        replacement: actual ? `title: ${JSON.stringify(actual)}` : undefined,
        replacementFrom: ['page'],
        at: manifest.yaml.fieldSpan(['title']),
      };
    },
  },
  {
    id: 'locale-differs',
    title: 'The manifest’s language is not the page’s',
    severity: 'warning',
    section: '3.1',
    file: 'exchange',
    regenerates: 'instead',
    *check({ manifest, page }) {
      const locale = validText(manifest, 'locale');
      const lang = page.outline.lang?.trim() ?? '';
      if (locale === null || locale.toLowerCase() === lang.toLowerCase()) return;
      yield {
        message: say`The manifest’s {locale} is ${from.exchange.value(locale)}, but the page’s {<html lang>} is ${lang ? from.page.value(lang) : 'not set'}.`,
        fix: say`Use the same language code in both.`,
        replacement: lang ? `locale: ${JSON.stringify(lang)}` : undefined,
        replacementFrom: ['page'],
        at: manifest.yaml.fieldSpan(['locale']),
      };
    },
  },
  {
    id: 'canonical-differs',
    title: 'The manifest gives another address than the page’s',
    severity: 'warning',
    section: '3.1',
    file: 'exchange',
    regenerates: 'instead',
    *check({ manifest, page, url, staging }) {
      const written = validText(manifest, 'canonical_url');
      const declared = canonicalUrl(page.outline, url);
      const inProduction = (address: string): string => requestUrl(productionUrl(address, staging));
      const expected = inProduction(declared ?? withoutReferral(publicUrl(url)));
      const accepted = declared
        ? [expected]
        : [expected, ...[url, publicUrl(url), withoutQuery(url)].map(inProduction)];
      if (written === null || accepted.some((address) => isSameAddress(address, inProduction(written)))) return;
      yield {
        message: say`The manifest’s {canonical_url} is ${from.exchange.url(written)}, but the page’s address is ${from.page.url(expected)}.`,
        fix: say`Use the page’s preferred (canonical) address, and check that the page links to its own .ax.md.`,
        replacement: `canonical_url: ${JSON.stringify(expected)}`,
        replacementFrom: ['page'],
        at: manifest.yaml.fieldSpan(['canonical_url']),
      };
    },
  },
  {
    id: 'content-zone-unknown',
    title: 'The main content names a zone that is not on the page',
    severity: 'error',
    section: '3.3',
    file: 'exchange',
    regenerates: 'instead',
    *check({ manifest, page }) {
      const names = new Set(page.outline.containers.map(({ name }) => name));
      if (!names.size) return;
      const candidates = [...names].slice(0, 200);
      const examples = listOfParts(candidates.slice(0, 6).map(from.page.name));
      for (const [index, name] of manifest.contentZones.entries()) {
        if (names.has(name)) continue;
        const meant = names.has(zoneName('', name)) ? zoneName('', name) : closest(name, candidates);
        yield {
          message: say`The manifest gives ${from.exchange.name(name)} as the main content ({content.zone}), but the page has no such zone.`,
          fix: meant
            ? say`Did you mean ${from.page.name(meant)}?`
            : say`Name one of the page’s zones, such as ${examples}, or give a container that name with {data-ames}.`,
          at: manifest.yaml.valueSpan(['content', 'zone', index]),
        };
      }
    },
  },
  {
    id: 'page-needs-container',
    title: 'The page has no container for its main content',
    severity: 'error',
    section: '3.3',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page }) {
      if (page.outline.containers.length) return;
      yield {
        message: say`The page has no container, so the manifest has no zone to give as the main content ({content.zone}).`,
        fix: say`Wrap the content in {<main>} or {<article>}.`,
        at: spanOfElement(topElement(page, 'body')),
      };
    },
  },
];
