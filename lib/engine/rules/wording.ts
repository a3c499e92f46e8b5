// The phrases that several rules share.

import { type Answer, isTuple, type Policy, permits, USES } from '../ames/policy';
import type { PageAnswer } from '../resolve/cascade';
import type { ServedPage } from '../resolve/deployment';
import { regionName } from '../resolve/deployment';
import { code, from, type Message, type Origin, say } from '../words/message';
import { listOfUses } from '../words/uses';

export const FOUR_DIGITS = say`four digits, each 0 or 1, such as {1/1/0/0}`;
export const REGENERATE = say`The page has probably changed since it was translated. Make the .ax.md again.`;

/** Such as "`1/1/0/0` (search and answers)". */
export function namePolicy(policy: Policy): Message {
  if (policy === 'custom') return say`the publisher’s own terms ({custom})`;
  if (!isTuple(policy)) return policy === 'none' ? say`no AMES declaration` : say`an unknown policy`;
  const permitted = USES.filter((use) => permits(policy, use));
  return say`${code(policy)} (${permitted.length ? listOfUses(permitted) : 'nothing permitted'})`;
}

/** A policy, with the address of its terms. */
export function nameStatement({ policy, terms }: Answer, origin: Origin): Message {
  return terms ? say`${namePolicy(policy)} at ${from[origin].url(terms)}` : namePolicy(policy);
}

export const originOf = ({ layer }: PageAnswer): Origin => (layer === 'site' ? 'site' : 'page');

/** What agents follow in place of something invalid. */
export const nameFallback = ({ layer }: PageAnswer): string =>
  layer === 'site' ? 'the site’s default' : 'the page’s policy';

export function nameZone(served: ServedPage, zone: number): Message {
  const name = regionName(served, zone);
  return name === null ? say`the page` : say`the ${from.page.name(name)} zone`;
}

/** Follows "is", for a field or an attribute. */
export const valueOrBlank = (text: string, origin: Origin): Message => [text ? from[origin].value(text) : 'blank'];
