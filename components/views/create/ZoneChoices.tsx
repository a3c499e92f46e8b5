import { Crosshair, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { NOTHING_GRANTED } from '../../../lib/engine/ames/policy';
import type { Zone } from '../../../lib/engine/report/report';
import { clip } from '../../../lib/engine/text/strings';
import type { Draft, ZoneChoice } from '../../../lib/engine/write/draft';
import type { OverlayControl } from '../../host/useOverlay';
import { Button } from '../../ui/Button';
import { Checkbox, Select, TextField } from '../../ui/fields';
import { PickButton } from '../shared/PickButton';
import { UseSwitches } from './PolicyEditor';

const FIRST_CARDS = 12;
const MAX_LISTED = 500;
const UNCHANGED: ZoneChoice = { name: '', override: null, content: false };

interface CardProps {
  zone: Zone;
  choice: ZoneChoice;
  allowsOverride: boolean;
  onShow(): void;
  onChange(choice: ZoneChoice | null): void;
}

function ZoneCard({ zone, choice, allowsOverride, onShow, onChange }: CardProps): ReactNode {
  const name = clip(choice.name || zone.name, 40);
  return (
    <li className="grid grid-cols-1 gap-1 rounded-lg border border-line p-2" data-draft-zone={name}>
      <div className="flex items-center gap-1">
        <p className="min-w-0 flex-1 truncate text-[12px] text-muted">
          <code className="font-semibold text-ink">{`<${zone.tag}>`}</code> line {zone.source?.line} · {zone.sample}
        </p>
        <Button
          look="quiet"
          icon={Crosshair}
          aria-label={`Show ${name} on the page`}
          title="Show on the page"
          onClick={onShow}
        />
        <Button
          look="quiet"
          icon={Trash2}
          aria-label={`Leave ${name} as it is`}
          title="Leave it as it is"
          onClick={() => onChange(null)}
        />
      </div>
      <TextField
        label="Name"
        placeholder={zone.name}
        value={choice.name}
        onChange={(typed) => onChange({ ...choice, name: typed.toLowerCase().replace(/[^a-z0-9-]+/g, '-') })}
      />
      <Checkbox
        label="Main content"
        name="content"
        value={choice.content}
        onChange={(content) => onChange({ ...choice, content })}
      />
      {allowsOverride && (
        <Checkbox
          label="Has its own permissions"
          name="override"
          value={choice.override !== null}
          onChange={(own) => onChange({ ...choice, override: own ? NOTHING_GRANTED : null })}
        />
      )}
      {allowsOverride && choice.override && (
        <div className="ml-6">
          <UseSwitches
            subject={name}
            tuple={choice.override}
            onChange={(override) => onChange({ ...choice, override })}
          />
        </div>
      )}
    </li>
  );
}

interface ZoneChoicesProps {
  zones: Zone[];
  keys: string[];
  draft: Draft;
  overlay: OverlayControl;
  onChange(zones: Draft['zones']): void;
}

export function ZoneChoices({ zones, keys, draft, overlay, onChange }: ZoneChoicesProps): ReactNode {
  const [shown, setShown] = useState(FIRST_CARDS);
  const indexOfKey = useMemo(() => new Map(keys.map((key, index) => [key, index])), [keys]);
  const options = useMemo(
    () =>
      zones
        .flatMap((zone, index) =>
          zone.sample || zone.named || zone.tag !== 'div'
            ? [[String(index), clip(`${zone.name}: ${zone.sample}`, 44)] as const]
            : [],
        )
        .slice(0, MAX_LISTED),
    [zones],
  );
  const chosen = Object.entries(draft.zones);

  function set(key: string, choice: ZoneChoice | null): void {
    onChange(
      choice ? { ...draft.zones, [key]: choice } : Object.fromEntries(chosen.filter(([other]) => other !== key)),
    );
  }
  function add(index: number): void {
    const key = keys[index];
    if (key) onChange({ [key]: UNCHANGED, ...draft.zones });
    overlay.highlight(index, true);
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <PickButton overlay={overlay} label="Pick a zone on the page" onPick={add} />
        <div className="min-w-0 flex-1 basis-28">
          <Select
            inline
            label="or"
            value=""
            options={[['', 'from a list'], ...options]}
            onChange={(index) => index && add(Number(index))}
          />
        </div>
      </div>
      <ul className="grid grid-cols-1 gap-2">
        {chosen.slice(0, shown).map(([key, choice]) => {
          const index = indexOfKey.get(key) ?? -1;
          const zone = zones[index];
          if (zone) {
            return (
              <ZoneCard
                key={key}
                zone={zone}
                choice={choice}
                allowsOverride={!draft.page.custom}
                onShow={() => overlay.highlight(index, true)}
                onChange={(changed) => set(key, changed)}
              />
            );
          }
          return (
            <li key={key} className="flex items-center justify-between gap-2 rounded-lg bg-caution-soft p-2">
              <span>
                The zone {choice.name || clip(key, 40)} is no longer on the page. Pick it again if it has moved.
              </span>
              <Button className="shrink-0" onClick={() => set(key, null)}>
                Dismiss
              </Button>
            </li>
          );
        })}
      </ul>
      {chosen.length > shown && (
        <Button look="quiet" className="justify-self-start" onClick={() => setShown(shown * 4)}>
          Show more of the {chosen.length}
        </Button>
      )}
    </>
  );
}
