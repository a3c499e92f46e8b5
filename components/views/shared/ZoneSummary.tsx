import { Split, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Zone } from '../../../lib/engine/report/report';
import { Chip } from '../../ui/Chip';

/** One line about a zone, for a row of a list or tree. */
export function ZoneSummary({ zone }: { zone: Zone }): ReactNode {
  return (
    <>
      <span className="flex min-w-8 flex-1 items-baseline gap-1.5 text-[12px]">
        <span className="truncate font-medium font-mono">{zone.name}</span>
        {zone.faulty && (
          <TriangleAlert size={13} className="shrink-0 self-center text-caution" role="img" aria-label="has findings" />
        )}
        <span className="min-w-0 flex-1 truncate text-muted max-narrow:hidden">{zone.sample}</span>
      </span>
      {zone.presence && zone.presence !== 'shown' && <Chip>{zone.presence === 'gone' ? 'removed' : 'hidden'}</Chip>}
      {Object.values(zone.amended ?? {}).includes('disputed') && (
        <Split size={13} className="shrink-0 text-dispute" role="img" aria-label="disputed" />
      )}
      {zone.content && <Chip tone="accent">main</Chip>}
      {zone.layer === 'zone' && (
        <Chip tone="caution">
          <code>{zone.policy}</code>
        </Chip>
      )}
      {zone.override !== null && zone.layer !== 'zone' && <Chip tone="reserve">invalid</Chip>}
    </>
  );
}
