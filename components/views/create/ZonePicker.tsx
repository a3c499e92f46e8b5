import { type ReactNode, useMemo } from 'react';
import { clip } from '../../../lib/engine/text/strings';
import type { ZoneEntry } from '../../../lib/engine/write/config';
import { useHost } from '../../host/context';
import { viewEngine } from '../../host/useEngine';
import { Select } from '../../ui/fields';
import { PickButton } from '../shared/PickButton';
import type { Form } from './form';

const MAX_LISTED = 500;
const LABELS = { content: 'Pick the main content', zone: 'Pick a zone on the page' };

interface ZonePickerProps {
  form: Form;
  purpose: keyof typeof LABELS;
  /** The selector is empty where none could be proposed. */
  onPick(entry: ZoneEntry): void;
}

export function ZonePicker({ form: { report, served, overlay }, purpose, onPick }: ZonePickerProps): ReactNode {
  const host = useHost();
  const options = useMemo(
    () =>
      report.zones
        .flatMap(({ name, sample, named, tag }, index) =>
          sample || named || tag !== 'div' ? [[String(index), clip(`${name}: ${sample}`, 44)] as const] : [],
        )
        .slice(0, MAX_LISTED),
    [report.zones],
  );
  async function pick(zone: number, scroll = false): Promise<void> {
    overlay.highlight(zone, scroll);
    onPick((await viewEngine(host).proposeZone(served, zone, purpose)) ?? { select: '' });
  }
  return (
    <div className="flex flex-wrap items-center gap-2" data-picker={purpose}>
      <PickButton overlay={overlay} label={LABELS[purpose]} onPick={pick} />
      <div className="min-w-0 flex-1 basis-28">
        <Select
          inline
          label="or"
          value=""
          options={[['', 'from a list'], ...options]}
          onChange={(index) => index && pick(Number(index), true)}
        />
      </div>
    </div>
  );
}
