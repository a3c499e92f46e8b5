import { proxy } from 'comlink';
import { Play, Search, TriangleAlert } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react';
import { hostOf, typedOrigin } from '../../../lib/engine/ames/urls';
import {
  AUDIT_FORMAT_VERSION,
  type Audit,
  type AuditOptions,
  type AuditPlan,
  MAX_PAGES,
  type SkipReason,
} from '../../../lib/engine/audit/audit';
import { keyOf } from '../../../lib/engine/words/message';
import { countOf, describeCount, listOf } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Checkbox, Choices, TextArea, TextField } from '../../ui/fields';
import { Notice } from '../../ui/Notice';
import { Prose } from '../../ui/Prose';

const SOURCES = [
  ['sitemap', 'Its sitemaps'],
  ['llms', 'Its llms.txt'],
  ['list', 'A list'],
] as const;

const SKIPS: Record<SkipReason, string> = {
  'off-site': 'on other sites',
  disallowed: 'disallowed by robots.txt',
  'not-a-page': 'not the address of a page',
  'over-limit': `over the limit of ${describeCount(MAX_PAGES)}`,
};
const MAX_GAPS = 5;

function PlanSummary({
  plan,
  followsLinks,
  onStart,
}: {
  plan: AuditPlan;
  followsLinks: boolean;
  onStart(): void;
}): ReactNode {
  const skipped = Object.entries(plan.skipped).map(
    ([reason, count]) => `${describeCount(count)} ${SKIPS[reason as SkipReason]}`,
  );
  const listed = plan.foundBy?.filter((by) => by !== 'link').length;
  const heading = listed
    ? `${countOf(listed, 'page')} will be fetched`
    : 'The site lists no pages, so the audit starts from its home page';
  const notices = [...plan.gaps, ...(plan.warnings ?? [])];
  return (
    <div className="grid gap-2 border-line border-t pt-3" data-plan={listed}>
      <p>
        <b className="text-[15px]">{plan.urls.length ? heading : 'No pages were found'}</b>
        {plan.urls.length > 0 && followsLinks && ', and then every page that links lead to'}.
        {plan.urls.length > 0 && ' Each is checked with its .ax.md, four requests at a time.'}
        {skipped.length > 0 && ` Left out: ${listOf(skipped)}.`}
      </p>
      {notices.slice(0, MAX_GAPS).map((gap) => (
        <Notice key={keyOf(gap)} tone="caution" icon={TriangleAlert}>
          <Prose message={gap} />
        </Notice>
      ))}
      {notices.length > MAX_GAPS && <p className="text-muted">And {notices.length - MAX_GAPS} more like these.</p>}
      <Button look="primary" icon={Play} className="justify-self-start" disabled={!plan.urls.length} onClick={onStart}>
        Start the audit
      </Button>
    </div>
  );
}

export function NewAudit({ site, onStart }: { site: string; onStart(audit: Audit): void }): ReactNode {
  const { access, audits, startEngine, storage } = useHost();
  const [form, setForm] = useState({
    address: site,
    source: 'sitemap' as AuditOptions['source'],
    list: '',
    followsLinks: true,
    ownSite: false,
    withCookies: false,
  });
  const [options, setOptions] = useState<AuditOptions | null>(null);
  const [plan, setPlan] = useState<AuditPlan | null>(null);
  const [status, setStatus] = useState('');
  const isStarting = useRef(false);
  const mayFollowLinks = form.source !== 'list' && !form.withCookies;

  useEffect(() => {
    setPlan(null);
    if (!options) return;
    const stop = new AbortController();
    setStatus('Looking for pages…');
    startEngine(stop.signal)
      .findPages(
        options,
        proxy(() => setStatus('The site asked us to slow down. Waiting…')),
      )
      .then(setPlan)
      .then(
        () => setStatus(''),
        () => setStatus('The site’s pages could not be listed.'),
      )
      .finally(() => stop.abort());
    return () => stop.abort();
  }, [options, startEngine]);

  function change(changes: Partial<typeof form>): void {
    setForm({ ...form, ...changes });
    setOptions(null);
    setStatus('');
  }

  async function find(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { address, ...choices } = form;
    const origin = typedOrigin(address);
    if (!origin) return setStatus('Enter the site’s address, such as https://example.com.');
    if (!(await access.requestSite(origin)))
      return setStatus(`An audit needs access to ${hostOf(origin)}, and it was not given.`);
    const host = (await storage.stagingHosts.getValue())[origin];
    const followsLinks = choices.followsLinks && mayFollowLinks;
    setOptions({ ...choices, followsLinks, origin, staging: host ? { origin, host } : null });
  }

  async function start(planned: AuditPlan, chosen: AuditOptions): Promise<void> {
    // The second click of a double click comes while the first is being saved.
    if (isStarting.current) return;
    isStarting.current = true;
    const audit: Audit = {
      formatVersion: AUDIT_FORMAT_VERSION,
      id: crypto.randomUUID(),
      createdAt: new Date().toISOString(),
      options: chosen,
      total: planned.urls.length,
      cancelled: false,
      gaps: planned.gaps.slice(0, MAX_GAPS),
    };
    try {
      await audits.saveAudit(audit, planned);
      onStart(audit);
    } catch {
      isStarting.current = false;
      setStatus('The audit could not be saved.');
    }
  }

  return (
    <form className="grid grid-cols-1 gap-3 rounded-xl border border-line p-4" onSubmit={find}>
      <TextField
        label="Site"
        placeholder="https://example.com"
        value={form.address}
        onChange={(address) => change({ address })}
      />
      <div className="grid gap-0.5">
        <span className="font-medium text-[12px]">Find its pages in</span>
        <Choices
          label="Find its pages in"
          value={form.source}
          options={SOURCES}
          onChange={(source) => change({ source })}
        />
      </div>
      {form.source === 'list' && (
        <TextArea label="Addresses or paths, one a line" value={form.list} onChange={(list) => change({ list })} />
      )}
      <div>
        {form.source !== 'list' && (
          <Checkbox
            label="Follow links"
            hint={
              form.withCookies
                ? 'Not with your sign-in, since a link could sign you out or change something.'
                : 'Also check the pages that are linked but not listed.'
            }
            disabled={!mayFollowLinks}
            value={form.followsLinks && mayFollowLinks}
            onChange={(followsLinks) => change({ followsLinks })}
          />
        )}
        <Checkbox
          label="This site is mine"
          hint="Also fetch what its robots.txt disallows."
          value={form.ownSite}
          onChange={(ownSite) => change({ ownSite })}
        />
        <Checkbox
          label="Use my sign-in"
          hint="Send my cookies for its pages, site file and .ax.md files. Agents are not sent any."
          value={form.withCookies}
          onChange={(withCookies) => change({ withCookies })}
        />
      </div>
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" look={plan ? 'plain' : 'primary'} icon={Search}>
          Find pages
        </Button>
        <p className="text-muted" aria-live="polite">
          {status || (!plan && 'Your browser will ask for access to this one site. No page is fetched yet.')}
        </p>
      </div>
      {plan && options && (
        <PlanSummary plan={plan} followsLinks={options.followsLinks === true} onStart={() => start(plan, options)} />
      )}
    </form>
  );
}
