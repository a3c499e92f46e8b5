import { type Policy, USES, type Use } from '../ames/policy';
import { shortAnswer, usesThatAre } from '../ames/uses';
import type { Severity } from '../rules/kinds';
import { describeAnswers } from '../words/uses';
import { type AuditRow, answersOf, isUnread } from './audit';

const USUAL_SHARE = 0.75;
const FEWEST_USUAL = 3;

/** A cautious default beside pages that nearly all permit more is a choice, and no news about any one of them. */
function usuallyWider(rows: readonly AuditRow[]): Use[] {
  const compared = rows.filter(({ problem }) => problem === null).length;
  const enough = Math.max(FEWEST_USUAL, compared * USUAL_SHARE);
  return USES.filter((use) => rows.filter(({ wider }) => wider.includes(use)).length >= enough);
}

/** The questions that an audit answers with a set of pages. */
export const CONCERNS = {
  disputed: {
    label: 'Its files dispute a use',
    test: (row: AuditRow): boolean => usesThatAre('disputed', answersOf(row)).length > 0,
  },
  wider: {
    label: 'More permissive than the site’s default',
    test: (row: AuditRow, usual: readonly Use[]): boolean => row.wider.some((use) => !usual.includes(use)),
  },
  untranslated: {
    label: 'No translation',
    test: (row: AuditRow): boolean => row.translation === 'none' || row.translation === 'manifest-only',
  },
  unlisted: { label: '.ax.md missing from the sitemap', test: (row: AuditRow): boolean => row.listing === 'unlisted' },
  'no-lastmod': { label: '.ax.md without lastmod', test: (row: AuditRow): boolean => row.listing === 'no-lastmod' },
  older: { label: '.ax.md older than its page', test: (row: AuditRow): boolean => row.listing === 'older' },
  unchecked: {
    label: 'Could not be fully checked',
    test: (row: AuditRow): boolean => isUnread(row) || row.listing === 'cannot-tell',
  },
};
export type Concern = keyof typeof CONCERNS;

export interface Summary {
  /** By what the served HTML gives. */
  policies: { policy: Policy; pages: number }[];
  /** By the answer that every reading gives. */
  answers: { answer: string; states: string; pages: number }[];
  faults: { rule: string; title: string; severity: Severity; pages: number }[];
  concerns: Record<Concern, number>;
  /** The uses that most pages permit beyond the site's default. They make no page a concern. */
  usuallyWider: Use[];
}

export function summarise(rows: readonly AuditRow[]): Summary {
  const policies = new Map<Policy, number>();
  const answers = new Map<string, Summary['answers'][number]>();
  const faults = new Map<string, Summary['faults'][number]>();
  for (const row of rows) {
    policies.set(row.policy, (policies.get(row.policy) ?? 0) + 1);
    const uses = answersOf(row);
    const answer = shortAnswer(uses);
    const same = answers.get(answer) ?? { answer, states: describeAnswers(uses), pages: 0 };
    same.pages++;
    answers.set(answer, same);
    for (const fault of row.faults) {
      const entry = faults.get(fault.rule) ?? { ...fault, pages: 0 };
      entry.pages++;
      faults.set(fault.rule, entry);
    }
  }
  const byPages = (a: { pages: number }, b: { pages: number }): number => b.pages - a.pages;
  const usual = usuallyWider(rows);
  const concerns = Object.entries(CONCERNS).map(([concern, { test }]) => [
    concern,
    rows.filter((row) => test(row, usual)).length,
  ]);
  return {
    policies: [...policies].map(([policy, pages]) => ({ policy, pages })).sort(byPages),
    answers: [...answers.values()].sort(byPages),
    faults: [...faults.values()].sort(byPages),
    concerns: Object.fromEntries(concerns),
    usuallyWider: usual,
  };
}
