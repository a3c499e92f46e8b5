import type { ReactNode } from 'react';
import { LAYER_WORDS, type LayerStatus, type Report } from '../../../lib/engine/report/report';
import type { FileKind } from '../../../lib/engine/rules/kinds';
import { Chip } from '../../ui/Chip';
import type { Tone } from '../../ui/tones';

const NAMES: [FileKind, string][] = [
  ['page', 'Page'],
  ['site', 'Site'],
  ['exchange', '.ax.md'],
];

const TONES: Record<LayerStatus['state'], Tone> = {
  'in-force': 'accent',
  overridden: 'muted',
  void: 'reserve',
  absent: 'muted',
  unknown: 'caution',
  pending: 'muted',
  unconfirmed: 'caution',
  agrees: 'accent',
  disagrees: 'reserve',
  differs: 'caution',
  flawed: 'caution',
};

export function Layers({ report }: { report: Report }): ReactNode {
  const names = NAMES.filter(([file]) => report.opened?.file !== 'site' || file === 'site');
  return (
    <dl className="grid gap-1">
      {names.map(([file, name]) => {
        const { state, policy, reason } = report.layers[file];
        const age = report.files[file]?.headers.age;
        return (
          <div key={file} className="flex flex-wrap items-baseline justify-between gap-x-2" data-layer={file}>
            <dt className="min-w-12 shrink-0 font-medium">{name}</dt>
            <dd className="order-last min-w-0 basis-full text-[12px] text-muted regular:order-none regular:flex-1">
              {policy && <code className="mr-1 font-semibold text-ink">{policy}</code>} {reason}
              {Number(age) > 0 && ` From a cache (Age: ${Number(age)} s).`}
            </dd>
            <dd className="flex">
              <Chip tone={TONES[state]}>{LAYER_WORDS[state]}</Chip>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
