import { zoneName } from '../ames/containers';
import { canonicalUrl } from '../ames/head';
import { type Answer, permits, sameStatement, USES, widenedUses } from '../ames/policy';
import { inlineStatement, permissionsBlock } from '../ames/snippets';
import { publicUrl } from '../ames/tokens';
import { liveUrl, requestUrl, withoutQuery } from '../ames/urls';
import type { Manifest } from '../parse/manifest';
import { spanOfElement, topElement } from '../parse/page';
import type { Exchange } from '../resolve/deployment';
import { collapseSpace } from '../text/strings';
import { code, listOf, quote } from '../words/phrases';
import type { Rule } from './rule';
import { closest } from './suggest';

export interface AgreementContext extends Exchange {
  manifest: Manifest;
}

/** A field's text, unless another rule has already found fault with it. */
function validText({ fields, issues }: Manifest, key: string): string | null {
  const value = fields[key];
  return typeof value === 'string' && !issues.some(({ path }) => path[0] === key) ? value : null;
}

const hasOnePointer = (a: Answer, b: Answer): boolean =>
  a.policy === b.policy && (a.terms === null) !== (b.terms === null);

const comparableTitle = (title: string): string => collapseSpace(title).normalize('NFC');

export const agreementRules: Rule<AgreementContext>[] = [
  {
    id: 'permissions-disagree',
    title: 'The .ax.md and the page give different permissions',
    severity: 'error',
    section: '6.1',
    file: 'exchange',
    *check({ manifest: { stated, yaml }, answer, declaration }) {
      if (!stated || answer.policy === 'unknown' || sameStatement(stated, answer) || hasOnePointer(stated, answer))
        return;
      const widened = widenedUses(answer.policy, stated.policy);
      const html = answer.policy === 'none' ? 'has no valid declaration' : `gives ${code(inlineStatement(answer))}`;
      yield {
        message: `The \`.ax.md\` gives ${code(inlineStatement(stated))}, but the HTML ${html}. An agent may rely on either${widened.length ? `, and the \`.ax.md\` also permits ${listOf(widened)}` : ''}.`,
        fix: 'Make the manifest’s `permissions` and the head’s `ames-policy` say the same.',
        replacement: declaration.stated ? permissionsBlock(declaration.stated) : undefined,
        replacementFrom: ['page'],
        at: yaml.keySpan(['permissions']),
        widens: true,
      };
    },
  },
  {
    id: 'terms-on-one-side',
    title: 'Only one file says where the terms are',
    severity: 'warning',
    section: '6.1',
    file: 'exchange',
    *check({ manifest: { stated, yaml }, answer }) {
      if (!stated || !hasOnePointer(stated, answer)) return;
      const [giving, silent] = stated.terms ? ['The `.ax.md`', 'the HTML'] : ['The HTML', 'the `.ax.md`'];
      yield {
        message: `${giving} points to the terms at ${code(stated.terms ?? answer.terms ?? '')}, but an agent that reads only ${silent} is not told where they are.`,
        fix: 'Give the same address in the manifest’s `permissions` and in the head’s `data-notice`.',
        replacement: answer.terms ? permissionsBlock({ policy: 'custom', terms: answer.terms }) : undefined,
        replacementFrom: ['page', 'site'],
        at: yaml.keySpan(['permissions']),
      };
    },
  },
  {
    id: 'title-differs',
    title: 'The manifest’s title is not the page’s',
    severity: 'error',
    section: '3.1',
    file: 'exchange',
    *check({ manifest, page }) {
      const title = validText(manifest, 'title');
      const actual = page.outline.title ?? '';
      if (title === null || comparableTitle(title) === comparableTitle(actual)) return;
      yield {
        message: `The manifest’s title is ${quote(title)}, but the page’s ${actual ? `is ${quote(actual)}` : '`<title>` is missing or empty'}.`,
        fix: actual ? 'Copy the page’s `<title>` exactly.' : 'Give the page the same `<title>`.',
        replacement: actual ? `title: ${JSON.stringify(actual)}` : undefined,
        replacementFrom: ['page'],
        at: manifest.yaml.valueSpan(['title']),
      };
    },
  },
  {
    id: 'locale-differs',
    title: 'The manifest’s locale is not the page’s',
    severity: 'warning',
    section: '3.1',
    file: 'exchange',
    *check({ manifest, page }) {
      const locale = validText(manifest, 'locale');
      const lang = page.outline.lang?.trim() ?? '';
      if (locale === null || locale.toLowerCase() === lang.toLowerCase()) return;
      yield {
        message: `\`locale\` is ${code(locale)}, but the page’s \`<html lang>\` is ${lang ? code(lang) : 'not set'}.`,
        fix: 'Use the same language tag in both.',
        replacement: lang ? `locale: ${JSON.stringify(lang)}` : undefined,
        replacementFrom: ['page'],
        at: manifest.yaml.valueSpan(['locale']),
      };
    },
  },
  {
    id: 'canonical-differs',
    title: 'The manifest’s canonical URL is not the page’s',
    severity: 'warning',
    section: '3.1',
    file: 'exchange',
    *check({ manifest, page, url, staging }) {
      const written = validText(manifest, 'canonical_url');
      const declared = canonicalUrl(page.outline, url);
      const whenLive = (address: string): string => requestUrl(liveUrl(address, staging));
      const expected = whenLive(declared ?? publicUrl(url));
      const accepted = declared ? [expected] : [expected, whenLive(url), whenLive(withoutQuery(url))];
      if (written === null || accepted.includes(whenLive(written))) return;
      yield {
        message: `\`canonical_url\` is ${code(written)}, but the page’s is ${code(expected)}.`,
        fix: 'Use the page’s canonical address, and check that the page links its own `.ax.md`.',
        replacement: `canonical_url: ${JSON.stringify(expected)}`,
        replacementFrom: ['page'],
        at: manifest.yaml.valueSpan(['canonical_url']),
      };
    },
  },
  {
    id: 'content-zone-unknown',
    title: 'The content zone is not on the page',
    severity: 'error',
    section: '3.3',
    file: 'exchange',
    *check({ manifest, page }) {
      const names = new Set(page.outline.containers.map(({ name }) => name));
      if (!names.size) return;
      const candidates = [...names].slice(0, 200);
      for (const [index, name] of manifest.contentZones.entries()) {
        if (names.has(name)) continue;
        const meant = names.has(zoneName('', name)) ? zoneName('', name) : closest(name, candidates);
        yield {
          message: `\`content.zone\` names ${code(name)}, but the page has no such zone.`,
          fix: meant
            ? `Did you mean ${code(meant)}?`
            : `Name one of its zones (${candidates.slice(0, 6).map(code).join(', ')}), or add that \`data-ames\` to a container.`,
          at: manifest.yaml.valueSpan(['content', 'zone', index]),
        };
      }
    },
  },
  {
    id: 'page-needs-container',
    title: 'The page has no container to be its content zone',
    severity: 'error',
    section: '3.3',
    file: 'page',
    *check({ page }) {
      if (page.outline.containers.length) return;
      yield {
        message: 'The page has no structural container, so `content.zone` has nothing to name.',
        fix: 'Wrap the content in `<main>` or `<article>`.',
        at: spanOfElement(topElement(page, 'body')),
      };
    },
  },
];

export const fallbackRules: Rule<Exchange>[] = [
  {
    id: 'manifest-widening',
    title: 'An invalid manifest leaves more permitted than the page does',
    severity: 'warning',
    section: '5.2',
    file: 'exchange',
    widens: true,
    *check({ manifest, frontMatter, alone, answer, zones }) {
      if (manifest?.stated || answer.policy === 'unknown') return;
      const policies = new Set([answer.policy, ...zones.map(({ policy }) => policy)]);
      const widened = USES.filter((use) => permits(alone, use) && [...policies].some((one) => !permits(one, use)));
      if (!widened.length) return;
      yield {
        message: `The manifest’s permissions are invalid, so an agent that reads only the \`.ax.md\` uses the site’s default, which also permits ${listOf(widened)}.`,
        fix: 'Correct the manifest’s `permissions`.',
        at: manifest?.yaml.keySpan(['permissions']) ?? frontMatter.opening,
      };
    },
  },
];
