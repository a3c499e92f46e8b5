import { Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Audit } from '../../../lib/engine/audit/audit';
import { stateOf } from '../../../lib/engine/audit/state';
import { countOf, describeAge, describeCount } from '../../../lib/engine/words/phrases';
import { type ListedAudit, useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Section } from '../../ui/Section';
import { followAudits, lockOf } from './follow';

function StoredAudit({
  listed,
  isRunning,
  onOpen,
}: {
  listed: ListedAudit;
  isRunning: boolean;
  onOpen(): void;
}): ReactNode {
  const { audits } = useHost();
  const { audit, done } = listed;
  const { id, total, unread = 0, deletedAt } = audit;
  const { host } = new URL(audit.options.origin);
  const state = deletedAt ? 'deleted' : stateOf(audit, done, unread, isRunning).toLowerCase();
  const progress = `${describeCount(done)} of ${countOf(total, 'address', 'addresses')}, ${state}`;
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2" data-stored={state}>
      <p className="mr-auto" aria-live="polite">
        <b className={deletedAt ? 'line-through' : ''}>{host}</b>{' '}
        <span className="text-muted">
          {deletedAt ? 'Deleted. You can undo this for a minute.' : `${progress}, ${describeAge(audit.createdAt)}`}
        </span>
      </p>
      <Button
        icon={deletedAt ? Undo2 : undefined}
        aria-label={`${deletedAt ? 'Undo deleting' : 'Open'} the audit of ${host}`}
        onClick={deletedAt ? () => audits.updateAudit(id, { deletedAt: undefined }) : onOpen}
      >
        {deletedAt ? 'Undo' : 'Open'}
      </Button>
      {/* It keeps its place, so that a second click falls on nothing else. */}
      <Button
        icon={Trash2}
        aria-label={`Delete the audit of ${host}`}
        disabled={Boolean(deletedAt)}
        onClick={() => audits.updateAudit(id, { deletedAt: new Date().toISOString() })}
      >
        Delete
      </Button>
    </li>
  );
}

export function StoredAudits({ onOpen }: { onOpen(audit: Audit): void }): ReactNode {
  const { audits } = useHost();
  const [stored, setStored] = useState<{ listed: ListedAudit[]; locks: string[] }>({ listed: [], locks: [] });
  useEffect(
    () => followAudits(audits, null, async (locks) => setStored({ listed: await audits.listAudits(), locks })),
    [audits],
  );
  if (!stored.listed.length) return null;
  return (
    <Section title="Stored audits">
      <ul className="divide-y divide-line rounded-xl border border-line">
        {stored.listed.map((listed) => (
          <StoredAudit
            key={listed.audit.id}
            listed={listed}
            isRunning={stored.locks.includes(lockOf(listed.audit))}
            onOpen={() => onOpen(listed.audit)}
          />
        ))}
      </ul>
    </Section>
  );
}
