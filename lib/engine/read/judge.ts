// Whether an agent may take any of a page for a use, before any text is looked at.

import { permits, type Use } from '../ames/policy';
import type { UseAnswer } from '../ames/uses';
import type { Report } from '../report/report';
import { PLACE_NAMES } from '../signals/evidence';
import { describeObjection, objectionsTo } from '../signals/objections';
import { type Signals, unreadPlaces } from '../signals/signals';
import { describeDisputes } from '../words/disputes';
import { toText } from '../words/message';
import { listOf } from '../words/phrases';
import { listOfUses } from '../words/uses';

export interface Judgement {
  outcome: 'allow' | 'deny' | 'review';
  /** In plain words. */
  reason: string;
}

export const review = (reason: string): Judgement => ({ outcome: 'review', reason });
export const deny = (reason: string): Judgement => ({ outcome: 'deny', reason });

/** `isBarred` is null where robots.txt is unreachable. */
export function judgeAccess(isBarred: boolean | null): Judgement | null {
  if (isBarred === null) return review('The site’s robots.txt could not be read, and may bar this page.');
  return isBarred ? deny('The site’s robots.txt bars this page.') : null;
}

export function judgeState(state: UseAnswer['state'], use: Use): Judgement {
  const name = listOfUses([use]);
  const judgements: Record<UseAnswer['state'], Judgement> = {
    permitted: { outcome: 'allow', reason: `The page permits ${name}.` },
    partly: { outcome: 'allow', reason: `Part of the page permits ${name}.` },
    reserved: deny(`The page does not permit ${name}.`),
    custom: review('The publisher’s own terms apply, and AMES itself permits nothing.'),
    none: review('The page has no AMES declaration, which is neither a yes nor a no.'),
    disputed: review(`Whether the page permits ${name} is disputed.`),
    unknown: review('What the page permits could not be checked.'),
  };
  return judgements[state];
}

/** The places that were not read and could speak of the use. A forbidden robots.txt sets no rules. */
function unreadFor(signals: Signals, use: Use): string[] {
  return unreadPlaces(signals).filter(
    (place) => place !== PLACE_NAMES.robots && (place !== PLACE_NAMES.tdmrep || use === 'train'),
  );
}

export function judgeSignals(signals: Signals | null, use: Use, agent?: string): Judgement | null {
  if (!signals) return review('The site’s other signals have not been read.');
  const objections = objectionsTo(signals, use, agent).map(describeObjection);
  if (objections.length) return review(`AMES permits ${listOfUses([use])}, but ${listOf(objections)}.`);
  const unread = unreadFor(signals, use);
  return unread.length ? review(`Could not read ${listOf(unread)}, which may refuse ${listOfUses([use])}.`) : null;
}

function detailsOf(report: Report, use: Use): string[] {
  const { state } = report.uses[use];
  if (state === 'disputed') return describeDisputes(report).map(toText);
  if (state === 'custom') return report.terms ? [`The terms are at ${report.terms}`] : [];
  const unread = Object.values(report.layers).find((layer) => ['unknown', 'unconfirmed'].includes(layer.state));
  return state === 'unknown' && unread ? [unread.reason] : [];
}

function judgeInvalidTag({ layers: { page } }: Report, use: Use): Judgement | null {
  if (!page.meant || permits(page.meant, use)) return null;
  return review(`The page’s policy tag is invalid, and may have been meant to refuse ${listOfUses([use])}.`);
}

/** An allow says only that some of the page permits the use. robots.txt is `judgeAccess`'s to judge. */
export function judge(report: Report, use: Use, agent?: string): Judgement {
  const byAmes = judgeState(report.uses[use].state, use);
  if (byAmes.outcome === 'allow')
    return judgeInvalidTag(report, use) ?? judgeSignals(report.signals, use, agent) ?? byAmes;
  return { ...byAmes, reason: [byAmes.reason, ...detailsOf(report, use)].join(' ') };
}
