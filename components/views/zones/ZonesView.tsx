import { type ReactNode, useEffect, useState } from 'react';
import { USES, type Use } from '../../../lib/engine/ames/policy';
import { shownVerdict } from '../../../lib/engine/report/report';
import { describeCount } from '../../../lib/engine/words/phrases';
import { labelOfUse, listOfUses } from '../../../lib/engine/words/uses';
import { useTab } from '../../host/context';
import type { ViewProps } from '../../host/view-props';
import { Checkbox, Select } from '../../ui/fields';
import { PickButton } from '../shared/PickButton';
import { LensText } from './LensText';
import { ZoneDetail } from './ZoneDetail';
import { ZoneTree } from './ZoneTree';

export interface ZoneDisplay {
  allZones: boolean;
  lens: Use | null;
}

interface ZonesViewProps extends ViewProps {
  tabId: number;
  selected: number | null;
  display: ZoneDisplay;
  onDisplay(display: ZoneDisplay): void;
}

const LENSES = [['off', 'Off'] as const, ...USES.map((use) => [use, labelOfUse(use)] as const)];

export function ZonesView({ tabId, selected, display, onDisplay, overlay, ...view }: ZonesViewProps): ReactNode {
  const [query, setQuery] = useState('');
  const [pointed, setPointed] = useState<number | null>(null);
  const verdict = shownVerdict(view.report);
  const { zones } = verdict;
  const zone = zones[selected ?? -1];

  const tab = useTab(tabId);
  useEffect(() => tab.onLabelHover(setPointed), [tab]);

  function select(index: number, scroll = true): void {
    setPointed(null);
    view.go.toZone(index, scroll);
  }
  function setLens(lens: Use | 'off'): void {
    onDisplay({ ...display, lens: lens === 'off' ? null : lens });
    overlay.show();
  }

  return (
    <div className="flex h-full flex-col gap-2">
      <div className="flex flex-wrap gap-2">
        <input
          type="search"
          aria-label="Search zones"
          placeholder="Search zones"
          className="flex-1 basis-24"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <PickButton overlay={overlay} label="Pick on page" onPick={(picked) => select(picked, false)} />
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <Checkbox label="Draw on page" value={overlay.shown} onChange={overlay.toggle} />
        <Checkbox
          label={`All ${describeCount(zones.length)} containers`}
          value={display.allZones}
          onChange={(allZones) => onDisplay({ ...display, allZones })}
        />
        <Select inline label="Lens" value={display.lens ?? 'off'} options={LENSES} onChange={setLens} />
      </div>
      <p className="-mt-1 text-[12px] text-muted">
        The lens dims the parts of the page that are not permitted for{' '}
        {display.lens ? listOfUses([display.lens]) : 'the use that you choose, and gives the text that is'}.
      </p>
      {display.lens && <LensText tabId={tabId} report={view.report} use={display.lens} />}
      <ZoneTree
        verdict={verdict}
        key={String(display.allZones)}
        query={query}
        all={display.allZones}
        selected={selected}
        pointed={pointed}
        onSelect={select}
        onHover={(hovered) => overlay.highlight(hovered ?? selected)}
      />
      {zone && selected !== null ? (
        <ZoneDetail {...view} zone={zone} index={selected} />
      ) : (
        <p className="text-muted">Select a zone to see its policy, its start tag and its Markdown.</p>
      )}
    </div>
  );
}
