import { Ban, Pause, Play, RotateCw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isDeadLink, isUnread, pagesAmong } from '../../../lib/engine/audit/audit';
import type { Wait } from '../../../lib/engine/audit/polite';
import { stateOf } from '../../../lib/engine/audit/state';
import { countOf, describeAge, describeCount } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Chip } from '../../ui/Chip';
import { Prose } from '../../ui/Prose';
import type { AuditRunState, RunMode } from './useAuditRun';

function describeWait({ until, cause }: Wait): string {
  const time = new Date(until).toLocaleTimeString();
  return cause === 'asked'
    ? `The site asked us to wait until ${time}.`
    : `The site is not answering. We try again at ${time}.`;
}

/** How far an audit has got, and the buttons that move it on. */
export function RunStatus({ audit, rows, mode, isRunningElsewhere, wait, failure, setMode }: AuditRunState): ReactNode {
  const { access, audits } = useHost();
  const { origin, withCookies, staging } = audit.options;
  const unread = rows.filter(isUnread).length;
  const pages = pagesAmong(rows).length;
  const dropped = rows.length - pages;
  const dead = rows.filter(isDeadLink).length;
  const state = stateOf(audit, rows.length, unread, mode !== null || isRunningElsewhere);
  const remarks = [
    `Started ${describeAge(audit.createdAt)}.`,
    isRunningElsewhere && state === 'Running' && 'It is running in another tab.',
    unread > 0 && `${countOf(unread, 'page')} could not be fully read.`,
    dead > 0 && `${countOf(dead, 'link')} led to a missing page.`,
    dropped > dead &&
      `${countOf(dropped - dead, 'other address', 'other addresses')} turned out to be one of these pages, or no page.`,
    wait && describeWait(wait),
    failure,
  ];

  async function start(how: RunMode): Promise<void> {
    if (!(await access.requestSite(origin))) return;
    await audits.updateAudit(audit.id, { cancelled: false });
    setMode(how);
  }

  return (
    <>
      <div className="mr-auto min-w-0 flex-1 basis-80">
        <h2 className="font-semibold text-[19px]">{new URL(origin).host}</h2>
        <p className="flex flex-wrap items-center gap-x-2 text-muted" data-audit={state}>
          <span>
            <b className={state === 'Incomplete' ? 'text-caution' : 'text-ink'} aria-live="polite">
              {state}
            </b>
            : {describeCount(pages)} of {countOf(audit.total - dropped, 'page')}. {remarks.filter(Boolean).join(' ')}
            {audit.gaps?.[0] && <Prose message={[' Pages may be missing: ', ...audit.gaps[0]]} />}
          </span>
          {withCookies && <Chip tone="caution">with your sign-in</Chip>}
          {staging && <Chip tone="custom">treated as {staging.host}</Chip>}
        </p>
      </div>
      {(mode || state === 'Paused') && (
        <Button look="primary" icon={mode ? Pause : Play} onClick={() => (mode ? setMode(null) : start('run'))}>
          {mode ? 'Pause' : 'Resume'}
        </Button>
      )}
      {state === 'Cancelled' && (
        <Button icon={Undo2} onClick={() => audits.updateAudit(audit.id, { cancelled: false })}>
          Undo cancel
        </Button>
      )}
      {rows.length < audit.total && (
        <Button icon={Ban} disabled={audit.cancelled} onClick={() => audits.updateAudit(audit.id, { cancelled: true })}>
          Cancel
        </Button>
      )}
      {state === 'Incomplete' && unread > 0 && (
        <Button look="primary" icon={RotateCw} onClick={() => start('retry')}>
          Retry the unread pages
        </Button>
      )}
    </>
  );
}
