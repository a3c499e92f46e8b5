import type { Use } from '../ames/policy';
import { objectionsTo } from '../signals/objections';
import type { Signals } from '../signals/signals';
import { code, say } from '../words/message';
import { listOfUses } from '../words/uses';
import { type Check, check } from './check';

/** A request does not name its crawler, so what robots.txt says to all agents is for a person to weigh. */
export function checkSignals(signals: Signals | null, uses: Use[]): Check[] {
  if (!signals) return [];
  const { isBarred } = signals.refusals;
  const objections = uses.flatMap((use) => objectionsTo(signals, use));
  return [
    ...(isBarred ? [check(4, 'review', 'robots.txt bars this page to every agent that it does not name.')] : []),
    ...(isBarred === null ? [check(4, 'review', 'robots.txt could not be read, and may bar this page.')] : []),
    ...objections.map(({ signal, text, source, answer, use }) => {
      const effect = answer === 'no' ? 'refuses' : 'sets terms for';
      return check(4, 'review', say`${signal} says ${code(text)} (${source}), which ${effect} ${listOfUses([use])}.`);
    }),
  ];
}
