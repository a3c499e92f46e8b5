import type { Crawler, SignalAnswer } from '../../../lib/engine/signals/signals';

/** Reported speech, so that a signal is never taken for an AMES answer. */
export const ANSWER_WORDS: Record<SignalAnswer, string> = {
  no: 'Says no',
  terms: 'Only on terms',
  yes: 'Says yes',
};

export const PURPOSES: [purpose: Crawler['purpose'], title: string][] = [
  ['index', 'Search'],
  ['ephemeral', 'Answers'],
  ['train', 'Training'],
  [null, 'Mixed'],
];
