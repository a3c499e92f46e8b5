// What a site's other signals hold against a use. `read`, Copy and `decide` all go by this.

import type { Use } from '../ames/policy';
import { type Signals, type Statement, statementsOn } from './signals';

/** Every no, and every grant on terms, that is for all agents or for this one. */
export function objectionsTo(signals: Signals, use: Use, agent?: string): Statement[] {
  const isForAgent = (name: string): boolean => name.toLowerCase() === agent?.toLowerCase();
  const addressed = signals.rows
    .flatMap((row) => row.addressed ?? [])
    .filter((said) => said.use === use && said.agents.some(isForAgent));
  return [...statementsOn(signals, use), ...addressed].filter(({ answer }) => answer !== 'yes');
}

export function describeObjection({ signal, text, source, answer }: Statement): string {
  return `${signal} says ${text}${answer === 'terms' ? ', on terms' : ''} (${source})`;
}
