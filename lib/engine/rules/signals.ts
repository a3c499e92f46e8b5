import { permits, type Tuple, USES } from '../ames/policy';
import type { Signals } from '../signals/signals';
import { from, say } from '../words/message';
import { listOf } from '../words/phrases';
import { listOfUses } from '../words/uses';
import type { Rule } from './rule';

export interface SignalContext extends Signals {
  tuple: Tuple;
}

const CDN_HINT = ' A CDN such as Cloudflare may be adding this line to your robots.txt.';

export const signalRules: Rule<SignalContext>[] = [
  {
    id: 'signal-contradicts',
    title: 'Another signal contradicts AMES',
    severity: 'warning',
    section: '1',
    file: 'signals',
    *check({ rows, tuple }) {
      for (const { name, cells } of rows) {
        const contrary = USES.filter((use) => cells[use] && cells[use].permits !== permits(tuple, use));
        for (const text of new Set(contrary.map((use) => cells[use]?.text))) {
          const uses = contrary.filter((use) => cells[use]?.text === text);
          const cell = uses[0] && cells[uses[0]];
          if (!cell) continue;
          yield {
            message: say`${name} says ${from.signals.value(cell.text)} (${cell.source}), but your AMES policy ${cell.permits ? 'does not permit' : 'permits'} ${listOfUses(uses)}.`,
            fix: say`Make the two agree: an agent may read only one.${cell.source.startsWith('robots.txt') ? CDN_HINT : ''}`,
            widens: cell.permits,
          };
        }
      }
    },
  },
  {
    id: 'permitted-but-blocked',
    title: 'A permitted use is blocked by robots.txt',
    severity: 'note',
    section: '1',
    file: 'signals',
    *check({ crawlers, tuple }) {
      for (const use of USES) {
        const blocked = crawlers?.filter(({ purpose, allowed }) => purpose === use && !allowed) ?? [];
        if (!permits(tuple, use) || !blocked.length) continue;
        yield {
          message: say`Your AMES policy permits ${listOfUses([use])}, but robots.txt keeps ${listOf(blocked.map(({ name }) => name))} from this page.`,
          fix: say`robots.txt applies whatever AMES permits. If you want those crawlers to come, let them in there.`,
        };
      }
    },
  },
];
