import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';

interface VirtualListProps extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  rowHeight: number;
  /** A row to bring into view whenever this changes. */
  reveal?: number | undefined;
  /** Another value brings the same row into view again. */
  revealKey?: unknown;
  revealAt?: 'auto' | 'center';
  children(index: number): ReactNode;
}

/** A scrolling area that renders only the rows in view. It takes the height that is left in a column. */
export function VirtualList({
  count,
  rowHeight,
  reveal,
  revealKey,
  revealAt = 'auto',
  children,
  className = '',
  ...props
}: VirtualListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
    useFlushSync: false,
  });
  const revealed = useRef<{ reveal?: number | undefined; revealKey?: unknown }>({});
  useEffect(() => {
    // Effects also run when a hidden view is shown again, and then the list stays where the user left it.
    if (reveal === revealed.current.reveal && revealKey === revealed.current.revealKey) return;
    revealed.current = { reveal, revealKey };
    if (reveal !== undefined && reveal >= 0) rows.scrollToIndex(reveal, { align: revealAt });
  }, [reveal, revealKey, revealAt, rows]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a caller may give it a role that a section cannot take
    <div
      role="region"
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard
      tabIndex={0}
      className={`min-h-36 flex-1 basis-0 overflow-y-auto rounded-md border border-line ${className}`}
      {...props}
    >
      <div className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            ref={rows.measureElement}
            data-index={index}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
