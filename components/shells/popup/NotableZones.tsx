import { type ReactNode, useState } from 'react';
import { isNotable, type Verdict, type Zone } from '../../../lib/engine/report/report';
import { countOf } from '../../../lib/engine/words/phrases';
import type { OverlayControl } from '../../host/useOverlay';
import { Button } from '../../ui/Button';
import { Section } from '../../ui/Section';
import { ZoneSummary } from '../../views/shared/ZoneSummary';

const FIRST_ROWS = 3;
const MOST_ROWS = 50;

export function NotableZones({ verdict, overlay }: { verdict: Verdict; overlay: OverlayControl }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const rank = (zone: Zone): number =>
    [zone.policy !== verdict.policy, zone.faulty, zone.presence !== 'shown', zone.content, true].findIndex(Boolean);
  const notable = verdict.zones
    .flatMap((zone, index) => (isNotable(zone) ? { zone, index } : []))
    .sort((a, b) => rank(a.zone) - rank(b.zone));
  if (!notable.length) return null;
  const rows = notable.slice(0, expanded ? MOST_ROWS : FIRST_ROWS);
  const differing = verdict.zones.filter(({ policy }) => policy !== verdict.policy).length;
  const summary = `${countOf(verdict.zones.length, 'zone')}, ${differing || 'none'} ${differing > 1 ? 'differ' : 'differs'} from the page`;
  return (
    <Section title="Zones" aside={<span className="text-[12px] text-muted">{summary}</span>}>
      <ul className="-mx-1.5">
        {rows.map(({ zone, index }) => (
          <li key={index}>
            <button
              type="button"
              data-zone={zone.name}
              className="flex h-6.5 w-full items-center gap-1.5 rounded-md px-1.5 text-left hover:bg-raised"
              onPointerMove={() => overlay.highlight(index)}
              onFocus={() => overlay.highlight(index)}
              onPointerLeave={() => overlay.highlight(null)}
              onBlur={() => overlay.highlight(null)}
              onClick={() => overlay.highlight(index, true)}
            >
              <ZoneSummary zone={zone} />
            </button>
          </li>
        ))}
      </ul>
      {notable.length > rows.length &&
        (expanded ? (
          <p className="text-muted">The details panel lists the other {notable.length - rows.length}.</p>
        ) : (
          <Button look="quiet" className="-my-1 -ml-1.5 justify-self-start" onClick={() => setExpanded(true)}>
            Show {Math.min(notable.length, MOST_ROWS) - rows.length} more
          </Button>
        ))}
    </Section>
  );
}
