// What one RSL document says about one page.

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { USES, type Use } from '../ames/policy';
import { hostOf, hostsMatch, isWebUrl } from '../ames/urls';
import { matchesPattern } from '../parse/robots';
import type { Statement } from './signals';

export const RSL_USAGES: Record<Use, string> = {
  index: 'search',
  ephemeral: 'ai-input',
  store: 'ai-index',
  train: 'ai-train',
};

const USES_OF = new Map<string, readonly Use[]>([
  ...USES.map((use): [string, Use[]] => [RSL_USAGES[use], [use]]),
  ['train-ai', ['train']],
  ['ai-all', ['ephemeral', 'store', 'train']],
  ['all', USES],
]);

type Said = Pick<Statement, 'use' | 'answer' | 'text'>;

export interface Terms {
  said: Said[];
  /** How many `<license>` elements cover the page. */
  offers: number;
}

interface Offer {
  /** Null where it has no list of usages. */
  permitted: string[] | null;
  prohibited: string[];
  conditions: string[];
}

/** An element with no namespace is taken for RSL's, as a licence that declares none is. */
function isRsl(element: XmlElement, wanted: string): boolean {
  const [name, prefix] = element.name.split(':').reverse();
  if (name !== wanted) return false;
  for (let holder: unknown = element; holder instanceof XmlElement; holder = holder.parent) {
    const namespace = holder.attributes[prefix ? `xmlns:${prefix}` : 'xmlns'];
    if (namespace !== undefined) return !namespace || hostsMatch(hostOf(namespace), 'rslstandard.org');
  }
  return !prefix || prefix === 'rsl';
}

const typeOf = (element: XmlElement): string => element.attributes.type?.trim().toLowerCase() ?? '';

function childrenOf(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement).filter((child) => isRsl(child, name));
}

/** The drafts of RSL put commas between usages. */
function usagesIn(elements: XmlElement[]): string[] {
  const words = new Set(elements.flatMap(({ text }) => text.toLowerCase().split(/[\s,]+/)));
  return [...USES_OF.keys()].filter((usage) => words.has(usage));
}

function conditionsOf(licence: XmlElement, content: XmlElement): string[] {
  const limits = [...childrenOf(licence, 'permits'), ...childrenOf(licence, 'prohibits')].map(typeOf);
  const payments = childrenOf(licence, 'payment').map(typeOf);
  const applies = {
    payment: payments.some((type) => type !== 'free' && type !== 'attribution'),
    attribution: payments.includes('attribution'),
    user: limits.includes('user'),
    place: limits.includes('geo'),
    reporting: childrenOf(licence, 'reporting').length > 0,
    'a licence server': Boolean(content.attributes.server) || content.attributes.encrypted === 'true',
    'other limits': limits.some((type) => !['usage', 'user', 'geo'].includes(type)),
  };
  return Object.entries(applies).flatMap(([condition, isSet]) => (isSet ? condition : []));
}

function readOffer(licence: XmlElement, content: XmlElement): Offer {
  const lists = (name: string): XmlElement[] => childrenOf(licence, name).filter((list) => typeOf(list) === 'usage');
  return {
    permitted: lists('permits').length ? usagesIn(lists('permits')) : null,
    prohibited: usagesIn(lists('prohibits')),
    conditions: conditionsOf(licence, content),
  };
}

const covering = (usages: string[] | null, use: Use): string | undefined =>
  usages?.find((usage) => USES_OF.get(usage)?.includes(use));

function grantOf({ permitted, prohibited, conditions }: Offer, use: Use): Said[] {
  if (covering(prohibited, use)) return [];
  const usage = covering(permitted, use);
  const terms = `subject to ${conditions.join(', ')}`;
  if (usage && !conditions.length) return [{ use, answer: 'yes', text: `permits ${usage}` }];
  if (usage) return [{ use, answer: 'terms', text: `permits ${usage}, ${terms}` }];
  // With no list of usages, the conditions hold for every use. With none of those either, it is silent.
  return !permitted && conditions.length ? [{ use, answer: 'terms', text: terms }] : [];
}

/** The offers are alternatives, but a prohibition in any that `covers` the page overrules a free grant. */
function saidOf(offers: Offer[], covers: Offer[], use: Use): Said[] {
  const grants = offers.flatMap((offer) => grantOf(offer, use));
  const onTerms = grants.filter(({ answer }) => answer === 'terms');
  const prohibited = covers.map((offer) => covering(offer.prohibited, use)).find(Boolean);
  if (prohibited) return [{ use, answer: 'no', text: `prohibits ${prohibited}` }, ...onTerms];
  if (grants.length) return grants;
  const isLeftOut = offers.length > 0 && offers.every(({ permitted }) => permitted);
  return isLeftOut ? [{ use, answer: 'no', text: `permits leaves out ${RSL_USAGES[use]}` }] : [];
}

/** How closely a `<content url>` fits the page, or -1. An empty one means the page that carries or links the licence. */
function closeness(scope: string | undefined, pageUrl: string, isPagesOwn: boolean): number {
  if (scope === undefined) return -1;
  if (!scope) return isPagesOwn ? Number.MAX_SAFE_INTEGER : -1;
  const isFull = isWebUrl(scope);
  if (isFull && !hostsMatch(hostOf(scope), hostOf(pageUrl))) return -1;
  const path = isFull ? scope.replace(/^[^/]*\/\/[^/]*\/?/, '/') : scope;
  return matchesPattern(path, pageUrl) ? path.length : -1;
}

function rootOf(text: string): XmlElement | null {
  try {
    return parseXml(text.trim()).root;
  } catch {
    return null;
  }
}

/** Null for a text that is not an RSL document. */
export function readTerms(text: string, pageUrl: string, isPagesOwn: boolean): Terms | null {
  const root = rootOf(text);
  if (!root || !isRsl(root, 'rsl')) return null;
  const scopes = childrenOf(root, 'content').map((content) => ({
    content,
    fit: closeness(content.attributes.url?.trim(), pageUrl, isPagesOwn),
  }));
  const best = scopes.reduce((most, { fit }) => Math.max(most, fit), 0);
  const offersFrom = (least: number): Offer[] =>
    scopes
      .filter(({ fit }) => fit >= least)
      .flatMap(({ content }) => childrenOf(content, 'license').map((licence) => readOffer(licence, content)));
  const [offers, covers] = [offersFrom(best), offersFrom(0)];
  return { said: USES.flatMap((use) => saidOf(offers, covers, use)), offers: offers.length };
}
