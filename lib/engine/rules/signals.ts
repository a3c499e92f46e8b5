import { permits, type Tuple, USES } from '../ames/policy';
import type { Signals } from '../signals/signals';
import { listOf } from '../words/phrases';
import type { Rule } from './rule';

export interface SignalContext extends Signals {
  tuple: Tuple;
}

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
            message: `${name} says \`${cell.text}\` (${cell.source}), but AMES ${cell.permits ? 'reserves' : 'permits'} ${listOf(uses)}.`,
            fix: `Make the two agree: an agent may read only one.${cell.source.startsWith('robots.txt') ? ' A CDN such as Cloudflare may be adding this line to your robots.txt.' : ''}`,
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
          message: `AMES permits ${use}, but robots.txt keeps ${listOf(blocked.map(({ name }) => name))} from this page.`,
          fix: 'AMES does not override robots.txt. Allow those crawlers there if you want them to come.',
        };
      }
    },
  },
];
