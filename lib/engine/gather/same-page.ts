import { canonicalUrl, isExchangePath, policyTags } from '../ames/head';
import type { Outline, TabPage } from '../ames/outline';
import { hostOf, hostsMatch } from '../ames/urls';
import type { FileStatus } from './file';

/** Why what was fetched is not the page in the tab. */
export type Substitution = 'redirect' | 'wall' | 'catch-all';

export function samePath(a: string, b: string): boolean {
  const path = (url: string): string => new URL(url).pathname.replace(/\/$/, '');
  return hostsMatch(hostOf(a), hostOf(b)) && path(a) === path(b);
}

const declarationOf = (outline: Outline): string =>
  JSON.stringify(policyTags(outline).map((tag) => tag.content?.trim()));

/** A wall built from the site's template may carry a tag too, even the tab's, but not the tab's overrides. */
function declaresTheSame(served: Outline, { outline: tab, firstUrl }: TabPage): boolean {
  const overrides = new Set(served.containers.map(({ override }) => override));
  const hasNoSay = firstUrl !== undefined && !policyTags(tab).length;
  return (
    (hasNoSay || declarationOf(served) === declarationOf(tab)) &&
    tab.containers.every(({ override }) => override === null || overrides.has(override))
  );
}

/** Whether the tab has a policy tag, an override or a `.ax.md` link that the served page lacks. */
export function declaresMore(tab: Outline, served: Outline): boolean {
  const declarations = (outline: Outline): (string | undefined)[] => [
    ...policyTags(outline).map(({ content }) => `page ${content?.trim()}`),
    outline.links.some(({ href }) => isExchangePath(href)) ? 'link' : undefined,
    ...outline.containers.map(({ override }) => override?.trim()),
  ];
  const known = new Set(declarations(served));
  return declarations(tab).some((declaration) => declaration !== undefined && !known.has(declaration));
}

export function findSubstitution(file: FileStatus, served: Outline, tab: TabPage): Substitution | null {
  const canonical = canonicalUrl(served, file.finalUrl);
  const looksTheSame =
    served.title === tab.outline.title || (canonical !== null && canonical === canonicalUrl(tab.outline, tab.url));
  if (!samePath(file.url, file.finalUrl)) return 'redirect';
  if (looksTheSame) return null;
  if (new URL(file.url).search !== new URL(file.finalUrl).search) return 'redirect';
  return declaresTheSame(served, tab) ? null : 'wall';
}
