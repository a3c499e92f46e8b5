// Some sites give one HTML page for every address: an app's shell, or a sign-in form.

import { policyTags } from '../ames/head';
import type { Outline } from '../ames/outline';
import type { TextFile } from '../gather/decode';
import { declaresMore } from '../gather/same-page';
import { type ParsedPage, parsePage } from '../parse/page';
import { looksLikeHtml } from '../parse/syntax';

/** Room for a token and a return address, which differ from one answer to the next. */
const SLACK = 4000;

function textsOf({ sample, containers }: Outline): string[] {
  return [sample, ...containers.map((container) => container.sample)].filter(Boolean);
}

export function isAlsoServedAs(page: ParsedPage, { text }: TextFile): boolean {
  if (Math.abs(text.length - page.text.length) > SLACK || !looksLikeHtml(text)) return false;
  const likeness = (outline: Outline): string => JSON.stringify([outline.title, textsOf(outline)]);
  return text === page.text || likeness(parsePage(text, false).outline) === likeness(page.outline);
}

export function asksOnlyAgentsToSignIn(served: Outline, tab: Outline | undefined): boolean {
  return served.asksForPassword && !tab?.asksForPassword && !policyTags(served).length;
}

/** Whether the one page that a site gives for every address stands in front of the page that was asked for. */
export function hidesThePage(served: Outline, tab: Outline | undefined): boolean {
  if (policyTags(served).length) return false;
  if (asksOnlyAgentsToSignIn(served, tab)) return true;
  if (!tab) return false;
  const shown = new Set(textsOf(tab));
  const texts = textsOf(served).filter((text) => !/^loading\b/i.test(text));
  return declaresMore(tab, served) || texts.filter((text) => !shown.has(text)).length > texts.length / 2;
}
