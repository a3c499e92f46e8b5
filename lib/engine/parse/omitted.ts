// A comment in the manifest names what its publisher left out, so that nobody is told that the text has gone missing.
import type { HtmlElement, HtmlNode } from './html';
import { isSelector, selectEach } from './select';

const LABEL = '# Left out on purpose:';
export const MAX_OMIT_SELECTORS = 100;

export function omittedComment(selectors: string[]): string {
  return selectors.map((selector) => `${LABEL} ${selector}`).join('\n');
}

export function omittedSelectors(frontMatter: string): string[] {
  const lines = frontMatter.split(/[\r\n]+/).filter((line) => line.startsWith(LABEL));
  return lines
    .slice(0, MAX_OMIT_SELECTORS)
    .map((line) => line.slice(LABEL.length).trim())
    .filter(isSelector);
}

/** Where the selectors cannot be run, nothing is excused. */
export function omittedElements(elements: HtmlElement[], frontMatter: string): HtmlNode[] {
  try {
    return [...selectEach(elements, omittedSelectors(frontMatter)).values()].flat();
  } catch {
    return [];
  }
}
