import { CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { type Audit, type AuditRow, isUnread, pagesAmong } from '../../../lib/engine/audit/audit';
import { compareAudits, withLastReadings } from '../../../lib/engine/audit/changes';
import { countOf, describeAge } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { CodeBlock } from '../../ui/CodeBlock';
import { Disclosure } from '../../ui/Disclosure';
import { SeverityIcon } from '../../views/shared/SeverityIcon';
import { Card, type Filtering, FilterRow } from './FilterCard';

interface Earlier {
  audit: Audit;
  pages: AuditRow[];
}

/** The latest audit of this site before this one, a whole one if there is any. */
function useEarlier({ createdAt, options }: Audit): Earlier | null {
  const { audits } = useHost();
  const [earlier, setEarlier] = useState<Earlier | null>(null);
  useEffect(() => {
    async function load(): Promise<void> {
      const before = (await audits.listAudits()).filter(
        ({ audit, done }) =>
          done && !audit.deletedAt && audit.createdAt < createdAt && audit.options.origin === options.origin,
      );
      const { audit } = before.find(({ audit, done }) => done >= audit.total) ?? before[0] ?? {};
      if (!audit) return;
      let pages = pagesAmong(await audits.loadRows(audit.id));
      for (const older of before.filter((other) => other.audit.createdAt < audit.createdAt))
        if (pages.some(isUnread)) pages = withLastReadings(pages, pagesAmong(await audits.loadRows(older.audit.id)));
      setEarlier({ audit, pages });
    }
    void load();
  }, [audits, createdAt, options.origin]);
  return earlier;
}

interface SinceLastAuditProps extends Filtering {
  audit: Audit;
  pages: AuditRow[];
  isComplete: boolean;
}

export function SinceLastAudit({ audit, pages, isComplete, ...filtering }: SinceLastAuditProps): ReactNode {
  const earlier = useEarlier(audit);
  const changes = useMemo(() => earlier && compareAudits(earlier.pages, pages), [earlier, pages]);
  if (!earlier || !changes) return null;
  const { wider, newFaults, fixedFaults, stricter, added, siteDefault } = changes;
  const gone = isComplete ? changes.gone : [];
  const entries = [
    {
      label: 'Became more permissive',
      pages: wider,
      icon: <TriangleAlert size={16} className="mt-px shrink-0 text-reserve" />,
    },
    ...newFaults.map(({ fault, pages }) => ({
      label: `New: ${fault.title}`,
      pages,
      icon: <SeverityIcon severity={fault.severity} />,
    })),
    ...fixedFaults.map(({ fault, pages }) => ({
      label: `Fixed: ${fault.title}`,
      pages,
      icon: <CircleCheck size={16} className="mt-px shrink-0 text-permit" />,
    })),
    { label: 'Became stricter', pages: stricter },
    { label: 'Not in the last audit', pages: added },
  ].filter(({ pages }) => pages.size);
  return (
    <Card title={`Since the last audit, ${describeAge(earlier.audit.createdAt)}`}>
      {siteDefault && (
        <li className="px-1.5 py-1">
          The site’s default changed from <code>{siteDefault.before}</code> to <code>{siteDefault.after}</code>.
        </li>
      )}
      {entries.map(({ label, pages, icon }) => (
        <FilterRow
          key={label}
          pages={pages.size}
          filter={{ label, test: ({ index }) => pages.has(index) }}
          {...filtering}
        >
          {icon}
          {label}
        </FilterRow>
      ))}
      {gone.length > 0 && (
        <li className="px-1.5">
          <Disclosure
            summary={`${countOf(gone.length, 'page')} of the last audit ${gone.length === 1 ? 'is' : 'are'} not in this one`}
          >
            <CodeBlock label="Pages that only the last audit has" text={gone.join('\n')} />
          </Disclosure>
        </li>
      )}
      {!entries.length && !gone.length && !siteDefault && (
        <li className="px-1.5 text-muted">No change in the pages that both audits read.</li>
      )}
    </Card>
  );
}
