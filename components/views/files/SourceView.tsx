import { type ReactNode, useMemo } from 'react';
import type { Span } from '../../../lib/engine/text/lines';
import { itemAt } from '../../../lib/engine/text/lists';
import { VirtualList } from '../../ui/VirtualList';

/** A minified page is one long line, so lines are cut into rows of at most this many characters. */
const ROW_LENGTH = 400;

function splitRows(text: string): { starts: number[]; lines: number[] } {
  const rows = { starts: [0], lines: [1] };
  let line = 1;
  for (const { 0: row, index } of text.matchAll(
    new RegExp(`[^\\r\\n]{0,${ROW_LENGTH}}(?:\\r\\n?|\\n)|[^\\r\\n]{${ROW_LENGTH}}`, 'gy'),
  )) {
    rows.starts.push(index + row.length);
    rows.lines.push(/[\r\n]/.test(row.slice(-1)) ? ++line : line);
  }
  return rows;
}

interface SourceViewProps {
  text: string;
  /** What is underlined. */
  faults: Span[];
  focus: Span | undefined;
}

export function SourceView({ text, faults, focus }: SourceViewProps): ReactNode {
  const { starts, lines } = useMemo(() => splitRows(text), [text]);
  const focusRow = useMemo(() => focus && starts.findLastIndex((start) => start <= focus.start), [starts, focus]);

  function renderRow(row: number): ReactNode {
    const start = itemAt(starts, row);
    const end = start + text.slice(start, starts[row + 1]).replace(/[\r\n]+$/, '').length;
    const parts: ReactNode[] = [];
    let at = start;
    for (const fault of faults) {
      const [from, to] = [Math.max(fault.start, at), Math.min(fault.end, end)];
      if (from >= to) continue;
      parts.push(text.slice(at, from), <mark key={from}>{text.slice(from, to)}</mark>);
      at = to;
    }
    return (
      <div
        className={`flex min-h-5 gap-2 pr-1.5 font-mono text-[12px] leading-5 ${row === focusRow ? 'bg-caution-soft' : ''}`}
        data-focused-line={row === focusRow ? lines[row] : undefined}
      >
        <span
          className="shrink-0 select-none text-right text-muted"
          style={{ width: `${String(lines.at(-1)).length + 1}ch` }}
        >
          {lines[row] === lines[row - 1] ? '' : lines[row]}
        </span>
        <span className="min-w-0 whitespace-pre-wrap">
          {parts}
          {text.slice(at, end)}
        </span>
      </div>
    );
  }

  return (
    <VirtualList
      aria-label="Source"
      count={starts.length}
      rowHeight={20}
      reveal={focusRow}
      revealKey={focus}
      revealAt="center"
    >
      {renderRow}
    </VirtualList>
  );
}
