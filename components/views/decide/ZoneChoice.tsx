import { type ReactNode, useMemo } from 'react';
import { isNotable, type Zone } from '../../../lib/engine/report/report';
import { clip } from '../../../lib/engine/text/strings';
import type { OverlayControl } from '../../host/useOverlay';
import { Select } from '../../ui/fields';
import { PickButton } from '../shared/PickButton';

const MAX_OPTIONS = 200;

/** A zone's place and name, so that a choice lapses when another inspection puts another zone there. */
const keyOf = (zones: Zone[], index: number): string => `${index} ${zones[index]?.name}`;

/** Undefined for the whole page. */
export function zoneOfKey(zones: Zone[], key: string): number | undefined {
  const index = Number.parseInt(key, 10);
  return zones[index] && keyOf(zones, index) === key ? index : undefined;
}

function describe({ name, policy, named, sample }: Zone): string {
  return `${clip(name, 30)} (${policy})${named || !sample ? '' : `: ${clip(sample, 30)}`}`;
}

interface ZoneChoiceProps {
  zones: Zone[];
  chosen: number | undefined;
  overlay: OverlayControl;
  onChoose(key: string): void;
}

/** Lists notable zones first. On a page with too many to list, the rest are picked on the page. */
export function ZoneChoice({ zones, chosen, overlay, onChoose }: ZoneChoiceProps): ReactNode {
  const options = useMemo(
    () =>
      [...zones.entries()]
        .sort(([, a], [, b]) => Number(isNotable(b)) - Number(isNotable(a)))
        .filter(([index], rank) => rank < MAX_OPTIONS || index === chosen)
        .map(([index, zone]) => [keyOf(zones, index), describe(zone)] as const),
    [zones, chosen],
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
