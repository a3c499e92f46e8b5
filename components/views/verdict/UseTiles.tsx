import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CircleX,
  Contrast,
  type LucideIcon,
  ScrollText,
  Split,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { USES } from '../../../lib/engine/ames/policy';
import type { UseAnswer, UseAnswers } from '../../../lib/engine/ames/uses';
import { STATE_WORDS, USE_WORDS } from '../../../lib/engine/words/uses';
import { FILL_TONES, TEXT_TONES, type Tone } from '../../ui/tones';

const LOOKS: Record<UseAnswer['state'], { tone: Tone; icon: LucideIcon }> = {
  permitted: { tone: 'permit', icon: CircleCheck },
  reserved: { tone: 'reserve', icon: CircleX },
  partly: { tone: 'caution', icon: Contrast },
  disputed: { tone: 'dispute', icon: Split },
  unknown: { tone: 'muted', icon: CircleHelp },
  custom: { tone: 'custom', icon: ScrollText },
  none: { tone: 'muted', icon: CircleMinus },
};

/** With no `uses`, nothing is known yet. */
export function UseTiles({ uses, confirmed }: { uses: UseAnswers | null; confirmed: boolean }): ReactNode {
  return (
    <ul className="grid grid-cols-2 gap-1 regular:grid-cols-4" aria-label="The four uses">
      {USES.map((use) => {
        const state = uses?.[use].state ?? 'unknown';
        const guess = uses ? `${STATE_WORDS[state]}?` : 'Checking…';
        const look = LOOKS[state];
        const isFirm = confirmed && state !== 'unknown';
        const Icon = confirmed ? look.icon : CircleDashed;
        const tone = confirmed ? look.tone : 'muted';
        return (
          <li
            key={use}
            title={USE_WORDS[use].meaning}
            data-use={use}
            data-use-state={uses ? (confirmed ? state : 'unconfirmed') : undefined}
            className={`grid content-start justify-items-center rounded-lg border py-2 text-center ${isFirm ? `${state === 'disputed' ? 'border-dispute' : 'border-transparent'} ${FILL_TONES[tone]}` : 'border-edge border-dashed'}`}
          >
            <Icon size={22} className={`mb-1 ${TEXT_TONES[tone]}`} />
            <span className="font-semibold text-[12px]">{USE_WORDS[use].plain}</span>
            <span className="font-mono text-[11px] text-muted">{use}</span>
            <span
              className={`mt-0.5 font-semibold tracking-tight ${confirmed ? 'text-[11px]' : 'text-[10px]'} ${TEXT_TONES[tone]}`}
            >
              {confirmed ? STATE_WORDS[state] : guess}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
