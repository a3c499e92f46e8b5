import { isTuple, type Policy, permits, USES, type Use } from '../ames/policy';
import { type Dispute, stateOfAllUses, type UseAnswer, type UseAnswers, usesThatAre } from '../ames/uses';
import { listOf, quote } from './phrases';

export interface UseWords {
  plain: string;
  term: string;
  meaning: string;
}

export const USE_WORDS: Record<Use, UseWords> = {
  index: {
    plain: 'Search',
    term: 'index',
    meaning: 'List it in search results, with a preview that sends people to the page.',
  },
  ephemeral: {
    plain: 'Answers',
    term: 'ephemeral',
    meaning: 'Read it to answer one request, with a citation, then discard it.',
  },
  store: {
    plain: 'Storage',
    term: 'store',
    meaning: 'Keep it and reuse it in later answers, with a citation.',
  },
  train: {
    plain: 'Training',
    term: 'train',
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
  if (policy === 'custom') return 'The publisher’s own terms apply. AMES grants nothing itself.';
  if (policy === 'none') return 'No AMES declaration: nothing is granted or reserved here.';
  if (!isTuple(policy)) return 'The permissions could not be checked.';
  const permitted = USES.filter((use) => permits(policy, use));
  const reserved = USES.filter((use) => !permits(policy, use));
  if (!reserved.length) return 'Permits all four uses.';
  if (!permitted.length) return 'Reserves all four uses.';
  return `Permits ${listOf(permitted)}. Reserves ${listOf(reserved)}.`;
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
    return uses.length ? `${word}: ${uses.join(', ')}.` : [];
  });
  return clauses.join(' ');
}

const MAX_NAMES = 3;

export function listOfZones(names: readonly string[]): string {
  const more = names.length - MAX_NAMES;
  return listOf([...names.slice(0, MAX_NAMES).map(quote), ...(more > 0 ? [`${more} more`] : [])]);
}

function describeRefusal(policy: Policy, them: string): string {
  if (policy === 'custom') return `leaves ${them} to the publisher’s own terms`;
  return policy === 'none' ? 'declares nothing' : `reserves ${them}`;
}

function contrast({ source, html, other, uses }: Dispute): string[] {
  const readers =
    source === 'tab' ? ['the page that agents are served', 'the page in your browser'] : ['the HTML', 'the .ax.md'];
  const sides = [
    { yes: html, no: other, names: readers },
    { yes: other, no: html, names: readers.toReversed() },
  ];
  return sides.flatMap(({ yes, no, names }) => {
    const permitted = uses.filter((use) => permits(yes, use));
    if (!permitted.length) return [];
    const what = permitted.length === USES.length ? 'all four uses' : listOf(permitted);
    return `${names[0]} permits ${what}, but ${names[1]} ${describeRefusal(no, permitted.length > 1 ? 'them' : 'it')}.`;
  });
}

/** Who says what, a sentence for each difference. */
export function describeDisputes(disputes: readonly Dispute[]): string[] {
  const zonesByClause = new Map<string, (string | null)[]>();
  for (const dispute of disputes)
    for (const clause of contrast(dispute))
      zonesByClause.set(clause, [...(zonesByClause.get(clause) ?? []), dispute.zone]);
  return [...zonesByClause].map(([clause, zones]) => {
    const names = zones.filter((zone) => zone !== null);
    return names.length < zones.length ? `T${clause.slice(1)}` : `In ${listOfZones([...new Set(names)])}, ${clause}`;
  });
}
