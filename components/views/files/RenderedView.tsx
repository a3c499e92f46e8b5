import { type ReactNode, useMemo, useState } from 'react';
import { MEDIA_SCHEME } from '../../../lib/engine/ames/manifest';
import type { MarkerEntry, Report } from '../../../lib/engine/report/report';
import type { Span } from '../../../lib/engine/text/lines';
import { clip } from '../../../lib/engine/text/strings';
import { Chip } from '../../ui/Chip';
import { Checkbox } from '../../ui/fields';
import { VirtualList } from '../../ui/VirtualList';
import { MarkdownPreview } from './MarkdownPreview';

/** A zone's Markdown without its marker, and without the indent of the list or quote that the marker is in. */
function zoneMarkdown(text: string, { start, end }: Span): string {
  const indent = /[^\r\n]*$/.exec(text.slice(Math.max(0, start - 200), start))?.[0].length ?? 0;
  const lines = text
    .slice(start, end)
    .split(/\r\n?|\n/)
    .slice(1);
  // What is left of the last line is the start of the next marker's.
  if (end < text.length) lines.pop();
  const prefix = new RegExp(`^[ >]{0,${indent}}`);
  return lines.map((line) => line.replace(prefix, '')).join('\n');
}

interface RenderedViewProps {
  report: Report;
  markers: MarkerEntry[];
  text: string;
}

export function RenderedView({ report, markers, text }: RenderedViewProps): ReactNode {
  const [loadsImages, setLoadsImages] = useState(false);
  const media = useMemo(() => {
    const items: { id?: unknown; url?: unknown }[] = Array.isArray(report.manifest?.media) ? report.manifest.media : [];
    return items.flatMap((item): [string, string][] =>
      typeof item?.id === 'string' && typeof item.url === 'string' ? [[`${MEDIA_SCHEME}${item.id}`, item.url]] : [],
    );
  }, [report.manifest]);
  const zones = useMemo(
    () =>
      markers
        .map((marker) => ({ marker, markdown: zoneMarkdown(text, marker.span) }))
        .filter(({ markdown }) => markdown.trim()),
    [markers, text],
  );
  return (
    <>
      <Checkbox
        label="Load images"
        hint="Their hosts will see the request."
        value={loadsImages}
        onChange={setLoadsImages}
      />
      <VirtualList aria-label="The translation, by zone" count={zones.length} rowHeight={90}>
        {(position) => {
          const zone = zones[position];
          return (
            zone && (
              <div className="grid grid-cols-1 gap-1.5 border-line border-b p-2.5">
                <div className="flex items-center justify-between gap-2">
                  <code className="text-[11px] text-muted">{clip(zone.marker.name, 60)}</code>
                  <Chip tone={zone.marker.policy === report.policy ? 'muted' : 'caution'}>{zone.marker.policy}</Chip>
                </div>
                <MarkdownPreview
                  markdown={zone.markdown}
                  pageUrl={report.url}
                  media={media}
                  loadsImages={loadsImages}
                />
              </div>
            )
          );
        }}
      </VirtualList>
    </>
  );
}
