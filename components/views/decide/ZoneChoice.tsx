import { type ReactNode, useMemo } from 'react';
import type { Verdict, Zone } from '../../../lib/engine/report/report';
import type { OverlayControl } from '../../host/useOverlay';
import { Select } from '../../ui/fields';
import { PickButton } from '../shared/PickButton';
import { zoneOptions } from './zone-options';

/** A zone's place and name, so that a choice lapses when another inspection puts another zone there. */
const keyOf = (zones: Zone[], index: number): string => `${index} ${zones[index]?.name}`;

/** Undefined for the whole page. */
export function zoneOfKey(zones: Zone[], key: string): number | undefined {
  const index = Number.parseInt(key, 10);
  return zones[index] && keyOf(zones, index) === key ? index : undefined;
}

interface ZoneChoiceProps {
  verdict: Verdict;
  chosen: number | undefined;
  overlay: OverlayControl;
  onChoose(key: string): void;
}

/** A zone that is not listed can be picked on the page. */
export function ZoneChoice({ verdict, chosen, overlay, onChoose }: ZoneChoiceProps): ReactNode {
  const { zones } = verdict;
  const options = useMemo(
    () => zoneOptions(verdict, chosen).map(([index, label]) => [keyOf(zones, index), label] as const),
    [verdict, zones, chosen],
  );
  if (!zones.length) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <div className="min-w-0 flex-1 basis-40">
        <Select
          inline
          label="For"
          value={chosen === undefined ? '' : keyOf(zones, chosen)}
          options={[['', 'The whole page'], ...options]}
          onChange={onChoose}
        />
      </div>
      <PickButton overlay={overlay} label="Pick on page" onPick={(zone) => onChoose(keyOf(zones, zone))} />
    </div>
  );
}
