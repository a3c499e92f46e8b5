import { CircleHelp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Served } from '../../../lib/engine/create/served';
import type { Sources } from '../../../lib/engine/report/report';
import type { ViewProps } from '../../host/view-props';
import { Notice } from '../../ui/Notice';
import { Editor, type EditorProps } from './Editor';
import { useConfig } from './useConfig';

interface CreateViewProps extends ViewProps, Pick<EditorProps, 'onPreview' | 'onArrive'> {
  tabId: number;
}

function Opener({ sources, tabId, ...props }: CreateViewProps & { sources: Sources }): ReactNode {
  const { url, stagingFor, files } = props.report;
  // A finished inspection's files do not change, though its report comes again with the other signals.
  const [served] = useState<Served>({
    url,
    files,
    sources,
    staging: stagingFor ? { origin: new URL(url).origin, host: stagingFor } : null,
  });
  const store = useConfig(served, tabId);
  if (store === 'loading') return <p className="text-muted">Reading the page…</p>;
  if (store === 'failed') return <p className="text-muted">This page could not be read, or the config not saved.</p>;
  return <Editor {...props} served={served} store={store} />;
}

/** Key it by the inspection, so that nothing confirmed outlasts the files that it was confirmed against. */
export function CreateView(props: CreateViewProps): ReactNode {
  const { report, sources } = props;
  if (!sources) return <p className="text-muted">Waiting for the page’s files…</p>;
  if (report.inBrowser) {
    return (
      <Notice tone="caution" icon={CircleHelp} title="The served page is needed">
        The files are written from what an anonymous visitor is served. {report.layers.page.reason}
      </Notice>
    );
  }
  return <Opener {...props} sources={sources} />;
}
