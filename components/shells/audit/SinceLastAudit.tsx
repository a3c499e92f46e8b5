import { CircleCheck, CircleHelp, Lock, Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { type Audit, type AuditRow, pagesAmong } from '../../../lib/engine/audit/audit';
import { compareAudits, pagesGone, withLastReadings } from '../../../lib/engine/audit/changes';
import { countOf, describeAge } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { CodeBlock } from '../../ui/CodeBlock';
import { Disclosure } from '../../ui/Disclosure';
import { SeverityIcon } from '../../views/shared/SeverityIcon';
import { Card, type Filtering, FilterRow } from './FilterCard';
import { pathOf } from './path';

const NAMED_PAGES = 3;

interface Earlier {
  /** When the site was last audited. */
  createdAt: string;
  /** Each page's last reading, in whichever audit. */
  readings: AuditRow[];
  /** The pages of the last audit that looked for them as this one does. A pasted list says nothing of the rest. */
  found: AuditRow[];
}

function useEarlier({ createdAt, options: { origin, source } }: Audit): Earlier | null {
  const { audits } = useHost();
  const [earlier, setEarlier] = useState<Earlier | null>(null);
  useEffect(() => {
    async function load(): Promise<void> {
      const before = (await audits.listAudits()).filter(
        ({ audit, done }) => done && !audit.deletedAt && audit.createdAt < createdAt && audit.options.origin === origin,
      );
      if (!before[0]) return;
      const alike = before.find(({ audit, done }) => done >= audit.total && audit.options.source === source);
      const loaded: Earlier = { createdAt: before[0].audit.createdAt, readings: [], found: [] };
      for (const { audit } of before) {
        const pages = pagesAmong(await audits.loadRows(audit.id));
        loaded.readings = withLastReadings(loaded.readings, pages);
        if (audit === alike?.audit && source !== 'list') loaded.found = pages;
      }
      setEarlier(loaded);
    }
    void load();
  }, [audits, createdAt, origin, source]);
  return earlier;
}

function nameSome(places: Set<number>, pages: AuditRow[]): string {
  const named = pages.filter(({ index }) => places.has(index)).slice(0, NAMED_PAGES);
  return named.map(pathOf).join(', ') + (places.size > named.length ? ', …' : '');
}

interface SinceLastAuditProps extends Filtering {
  audit: Audit;
  pages: AuditRow[];
  isComplete: boolean;
}

export function SinceLastAudit({ audit, pages, isComplete, ...filtering }: SinceLastAuditProps): ReactNode {
  const earlier = useEarlier(audit);
  const changes = useMemo(
    () => earlier && { ...compareAudits(earlier.readings, pages), gone: pagesGone(earlier.found, pages) },
    [earlier, pages],
  );
  if (!earlier || !changes) return null;
  const { wider, undeclared, unread, newFaults, fixedFaults, stricter, added, siteDefault } = changes;
  const gone = isComplete ? changes.gone : [];
  const iconOf = (Icon: typeof Lock, colour: string): ReactNode => (
    <Icon size={16} className={`mt-px shrink-0 ${colour}`} />
  );
  const entries = [
    { label: 'Became more permissive', places: wider, icon: iconOf(TriangleAlert, 'text-reserve') },
    {
      label: 'Lost its policy, so nothing is permitted or reserved',
      places: undeclared,
      icon: iconOf(TriangleAlert, 'text-reserve'),
    },
    { label: 'Could not be read this time', places: unread, icon: iconOf(CircleHelp, 'text-caution') },
    ...newFaults.map(({ fault, pages }) => ({
      label: `New: ${fault.title}`,
      places: pages,
      icon: <SeverityIcon severity={fault.severity} />,
    })),
    ...fixedFaults.map(({ fault, pages }) => ({
      label: `Fixed: ${fault.title}`,
      places: pages,
      icon: iconOf(CircleCheck, 'text-permit'),
    })),
    { label: 'Became stricter', places: stricter, icon: iconOf(Lock, 'text-muted') },
    { label: 'Not in any earlier audit', places: added, icon: iconOf(Plus, 'text-muted') },
  ].filter(({ places }) => places.size);
  return (
    <Card title={`Since the last audit, ${describeAge(earlier.createdAt)}`}>
      {siteDefault && (
        <li className="px-1.5 py-1">
          The site’s default changed from <code>{siteDefault.before}</code> to <code>{siteDefault.after}</code>.
        </li>
      )}
      {entries.map(({ label, places, icon }) => (
        <FilterRow
          key={label}
          pages={places.size}
          filter={{ label, test: ({ index }) => places.has(index) }}
          {...filtering}
        >
          {icon}
          {label}
          <span className="min-w-0 flex-1 truncate text-muted">{nameSome(places, pages)}</span>
        </FilterRow>
      ))}
      {gone.length > 0 && (
        <li className="px-1.5">
          <Disclosure summary={`${countOf(gone.length, 'page')} ${gone.length === 1 ? 'is' : 'are'} no longer found`}>
            <CodeBlock label="Pages that are no longer found" text={gone.join('\n')} />
          </Disclosure>
        </li>
      )}
      {!entries.length && !gone.length && !siteDefault && (
        <li className="px-1.5 text-muted">No page that was read has changed since its last reading.</li>
      )}
    </Card>
  );
}
