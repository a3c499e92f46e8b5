import type { ReactNode } from 'react';
import type { LayerStatus, Report } from '../../../lib/engine/report/report';
import type { FileKind } from '../../../lib/engine/rules/rule';
import { Chip } from '../../ui/Chip';
import type { Tone } from '../../ui/tones';

const NAMES: [FileKind, string][] = [
  ['page', 'Page'],
  ['site', 'Site'],
  ['exchange', '.ax.md'],
];

const STATES: Record<LayerStatus['state'], [string, Tone]> = {
  'in-force': ['applies', 'accent'],
  overridden: ['not used', 'muted'],
  void: ['invalid', 'reserve'],
  absent: ['none', 'muted'],
  unknown: ['unknown', 'caution'],
  pending: ['checking…', 'muted'],
  unconfirmed: ['unconfirmed', 'caution'],
  agrees: ['agrees', 'accent'],
  disagrees: ['disagrees', 'reserve'],
  differs: ['content differs', 'caution'],
  flawed: ['has errors', 'caution'],
};

export function Layers({ report }: { report: Report }): ReactNode {
  return (
    <dl className="grid gap-1">
      {NAMES.map(([file, name]) => {
        const { state, policy, reason } = report.layers[file];
        const age = report.files[file]?.headers.age;
        const [word, tone] = STATES[state];
        return (
          <div key={file} className="flex flex-wrap items-baseline justify-between gap-x-2" data-layer={file}>
            <dt className="min-w-12 shrink-0 font-medium">{name}</dt>
            <dd className="order-last min-w-0 basis-full text-[12px] text-muted regular:order-none regular:flex-1">
              {policy && <code className="mr-1 font-semibold text-ink">{policy}</code>} {reason}
              {Number(age) > 0 && ` From a cache (Age: ${Number(age)} s).`}
            </dd>
            <dd className="flex">
              <Chip tone={tone}>{word}</Chip>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
