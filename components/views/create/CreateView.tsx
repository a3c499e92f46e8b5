import { CircleHelp, EyeOff, PencilLine } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo } from 'react';
import type { Report, Verdict } from '../../../lib/engine/report/report';
import { type Draft, hasValidTerms } from '../../../lib/engine/write/draft';
import type { Served } from '../../../lib/engine/write/served';
import type { Start } from '../../../lib/engine/write/start';
import type { Engine } from '../../host/context';
import { useEngine } from '../../host/useEngine';
import { useStores } from '../../host/useStores';
import type { ViewProps } from '../../host/view-props';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { Section } from '../../ui/Section';
import { DraftForm } from './DraftForm';
import { Outputs } from './Outputs';
import { useDraft } from './useDraft';

const TYPING_PAUSE_MS = 150;

interface CreateViewProps extends ViewProps {
  onPreview(verdict: Verdict | null): void;
}

function whatIsMissing(draft: Draft, { zoneKeys }: Start, report: Report): string | null {
  if (![draft.page, draft.site].every((choice) => !choice || hasValidTerms(choice)))
    return 'Give the full address of your terms, starting with https://.';
  if (!draft.publisher.trim() && (draft.offer !== 'head' || draft.site)) return 'Enter the publisher’s name in step 1.';
  const known = new Set(zoneKeys);
  const chosen = Object.entries(draft.zones);
  if (chosen.some(([key, { override }]) => override && !known.has(key)))
    return 'A zone with its own permissions is no longer on the page. See step 2.';
  if (draft.offer === 'head') return null;
  if (report.files.exchange?.state === 'unknown')
    return 'The present .ax.md could not be read, and writing over it could lose its hand-written blocks. Make it readable first.';
  if (!zoneKeys.length)
    return 'The page has no container to be its content zone. Wrap the content in <main>, or publish the head tags alone.';
  return chosen.some(([key, { content }]) => content && known.has(key))
    ? null
    : 'Mark a zone as the main content in step 2.';
}

function Editor({
  report,
  overlay,
  onPreview,
  served,
  start,
}: CreateViewProps & { served: Served; start: Start }): ReactNode {
  const { edits, change, reset } = useDraft(report.url);
  const { isPrivate } = useStores();
  const { signedIn } = report.files.page;
  const draft = useMemo((): Draft => {
    const merged = { ...start.draft, ...edits };
    return signedIn && merged.offer === 'translation' ? { ...merged, offer: 'manifest' } : merged;
  }, [start, edits, signedIn]);
  const create = useCallback(
    (engine: Engine) => engine.createFiles(served, draft, new Date().toISOString().slice(0, 10)),
    [served, draft],
  );
  const { value: created, busy, failed } = useEngine(create, TYPING_PAUSE_MS);

  const { zones } = report;
  useEffect(() => {
    const preview = created?.preview;
    if (preview)
      onPreview({ ...preview, zones: preview.zones.map((zone, index) => ({ ...zone, live: zones[index]?.live })) });
  }, [created, zones, onPreview]);
  useEffect(() => () => onPreview(null), [onPreview]);

  if (!edits) return null;
  const missing = failed ? 'The files could not be written for this page.' : whatIsMissing(draft, start, report);
  return (
    <div className="grid grid-cols-1 gap-5">
      {isPrivate && (
        <Notice tone="muted" icon={EyeOff}>
          In a private window, your draft lasts until you close this panel.
        </Notice>
      )}
      <DraftForm report={report} overlay={overlay} start={start} draft={draft} onChange={change} />
      <Section
        title="5. Get the files"
        aside={
          <Button look="quiet" onClick={reset}>
            Start again
          </Button>
        }
      >
        {missing ? (
          <Notice tone="caution" icon={PencilLine}>
            {missing}
          </Notice>
        ) : (
          // Files for an earlier draft cannot be taken while the new ones are written.
          <div inert={busy} className={busy ? 'opacity-60' : ''} data-ready={!busy}>
            {created ? <Outputs created={created} /> : 'Writing…'}
          </div>
        )}
      </Section>
    </div>
  );
}

function Starter(props: CreateViewProps & { served: Served }): ReactNode {
  const { served } = props;
  const {
    value: start,
    busy,
    failed,
  } = useEngine(useCallback((engine: Engine) => engine.startDraft(served), [served]));
  if (busy || !start)
    return <p className="text-muted">{failed ? 'This page could not be read.' : 'Reading the page…'}</p>;
  return <Editor {...props} start={start} />;
}

export function CreateView(props: CreateViewProps): ReactNode {
  const { report, sources } = props;
  const { url, stagingFor, files } = report;
  const exchangeUrl = files.exchange?.url ?? null;
  const siteIsKnown = files.site.state !== 'unknown';
  const served = useMemo(
    () =>
      sources && {
        url,
        sources,
        exchangeUrl,
        siteIsKnown,
        contentType: files.page.headers['content-type'],
        staging: stagingFor ? { origin: new URL(url).origin, host: stagingFor } : null,
      },
    [url, sources, exchangeUrl, siteIsKnown, stagingFor, files.page.headers['content-type']],
  );
  if (!served) return <p className="text-muted">Waiting for the page’s files…</p>;
  if (report.inBrowser) {
    return (
      <Notice tone="caution" icon={CircleHelp} title="The served page is needed">
        The files are written from what an anonymous visitor is served. {report.layers.page.reason}
      </Notice>
    );
  }
  return <Starter {...props} served={served} />;
}
