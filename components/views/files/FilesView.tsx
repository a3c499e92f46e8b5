import { type ReactNode, useMemo, useState } from 'react';
import { describeFailure, type FileStatus } from '../../../lib/engine/gather/file';
import { clip } from '../../../lib/engine/text/strings';
import { describeSize } from '../../../lib/engine/words/phrases';
import type { FileFocus, ViewProps } from '../../host/view-props';
import { Chip } from '../../ui/Chip';
import { ExternalLink } from '../../ui/ExternalLink';
import { Choices } from '../../ui/fields';
import { ManifestView } from './ManifestView';
import { RenderedView } from './RenderedView';
import { SourceView } from './SourceView';

const FILES = [
  ['page', 'Page'],
  ['site', 'ames-ai.txt'],
  ['exchange', '.ax.md'],
] as const;

type Mode = 'source' | 'manifest' | 'rendered';

function FileFacts({ file }: { file: FileStatus }): ReactNode {
  const { headers, state } = file;
  const facts = [
    state === 'found' ? describeSize(file.size) : `Not read: ${describeFailure(file)}`,
    headers['content-type'],
    headers.age && `from a cache (Age: ${headers.age} s)`,
    file.signedIn && 'fetched with your sign-in',
  ];
  return (
    <div className="grid gap-0.5 text-[12px]">
      <p>
        {file.status !== null && <Chip tone={state === 'found' ? 'accent' : 'reserve'}>{file.status}</Chip>}{' '}
        <ExternalLink url={file.url}>{clip(file.url, 200)}</ExternalLink>
      </p>
      {file.finalUrl !== file.url && (
        <p>
          Redirected to <ExternalLink url={file.finalUrl}>{clip(file.finalUrl, 200)}</ExternalLink>
        </p>
      )}
      <p className="text-muted">{clip(facts.filter(Boolean).join(' · '), 240)}</p>
    </div>
  );
}

export function FilesView({ report, sources, go, focus: { file, span } }: ViewProps & { focus: FileFocus }): ReactNode {
  // A link to a line outranks a mode that was chosen before it.
  const [chosen, setChosen] = useState<{ mode: Mode; since: FileFocus['span'] }>();
  const setMode = (mode: Mode): void => setChosen({ mode, since: span });
  const status = report.files[file];
  const mode = file === 'exchange' && chosen && (!span || chosen.since === span) ? chosen.mode : 'source';
  const faults = useMemo(
    () =>
      report.findings
        .filter(({ severity }) => severity !== 'note')
        .flatMap((finding) => [
          ...(finding.file === file ? [finding, ...finding.repeats] : []),
          ...(finding.counterpart?.file === file ? [finding.counterpart] : []),
        ])
        .flatMap((place) => place.span ?? [])
        .sort((a, b) => a.start - b.start),
    [report, file],
  );
  const modes: [Mode, string][] = [['source', 'Source']];
  if (report.manifest) modes.push(['manifest', 'Manifest']);
  if (report.markers) modes.push(['rendered', 'Rendered']);

  function content(text: string): ReactNode {
    if (mode === 'manifest' && report.manifest) return <ManifestView manifest={report.manifest} />;
    if (mode === 'rendered' && report.markers)
      return <RenderedView report={report} markers={report.markers} text={text} />;
    return <SourceView key={file} text={text} faults={faults} focus={span} />;
  }

  return (
    <div className="flex h-full flex-col gap-2">
      <Choices label="File" value={file} options={FILES} onChange={(other) => go.toFile({ file: other })} />
      {status ? <FileFacts file={status} /> : <p className="text-muted">{report.layers[file].reason}</p>}
      {file === 'exchange' && modes.length > 1 && (
        <Choices label="Show as" value={mode} options={modes} onChange={setMode} />
      )}
      {sources && status?.state === 'found' && content(sources[file])}
    </div>
  );
}
