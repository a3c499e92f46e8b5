import { isTuple, type Policy, permits, USES, type Use } from '../ames/policy';
import { stateOfAllUses, type UseAnswer, type UseAnswers, usesThatAre } from '../ames/uses';
import { listOf } from './phrases';

export interface UseWords {
  plain: string;
  meaning: string;
}

export const USE_WORDS: Record<Use, UseWords> = {
  index: {
    plain: 'Search',
    meaning: 'List it in search results, with a preview that sends people to the page.',
  },
  ephemeral: {
    plain: 'Answers',
    meaning: 'Read it to answer one request, with a citation, then discard it.',
  },
  store: {
    plain: 'Storage',
    meaning: 'Keep it and reuse it in later answers, with a citation.',
  },
  train: {
    plain: 'Training',
    meaning: 'Use it to train, tune or evaluate models.',
  },
};

/** For a sentence, such as "answers and training". */
export function listOfUses(uses: readonly Use[]): string {
  return uses.length === USES.length ? 'all four uses' : listOf(uses.map((use) => USE_WORDS[use].plain.toLowerCase()));
}

/** For a label, such as "Answers (ephemeral)". */
export function labelOfUse(use: Use): string {
  return `${USE_WORDS[use].plain} (${use})`;
}

export function describePolicy(policy: Policy): string {
  if (policy === 'custom') return 'The publisher’s own terms apply. AMES itself permits nothing.';
  if (policy === 'none') return 'No AMES declaration, which is neither a yes nor a no.';
  if (!isTuple(policy)) return 'The permissions could not be checked.';
  const permitted = USES.filter((use) => permits(policy, use));
  if (!permitted.length) return 'Permits none of the four uses.';
  return `Permits ${permitted.length < USES.length ? 'only ' : ''}${listOfUses(permitted)}.`;
}

export const STATE_WORDS: Record<UseAnswer['state'], string> = {
  disputed: 'Disputed',
  permitted: 'Permitted',
  partly: 'Partly',
  unknown: 'Unknown',
  reserved: 'Not permitted',
  custom: 'Own terms',
  none: 'Not stated',
};

export function describeAnswers(answers: UseAnswers): string {
  const whole = stateOfAllUses(answers);
  if (whole) return describePolicy(whole);
  const clauses = Object.entries(STATE_WORDS).flatMap(([state, word]) => {
    const uses = usesThatAre(state as UseAnswer['state'], answers);
    return uses.length ? `${word}: ${listOfUses(uses)}.` : [];
  });
  return clauses.join(' ');
}
