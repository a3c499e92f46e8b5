import { ChevronRight } from 'lucide-react';
import { type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

export interface DisclosureHandle {
  /** Opens it, and moves to the first control in it that matches. */
  focus(selector: string): void;
}

interface DisclosureProps {
  summary: ReactNode;
  children: ReactNode;
  ref?: Ref<DisclosureHandle>;
}

/** Its content is rendered only while it is open. */
export function Disclosure({ summary, children, ref }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  useImperativeHandle(ref, () => ({
    focus(selector): void {
      flushSync(() => setOpen(true));
      details.current?.querySelector<HTMLElement>(selector)?.focus();
    },
  }));
  return (
    <details ref={details} open={open} className="min-w-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-6 list-none items-center gap-1 font-medium text-accent">
        <ChevronRight size={14} className={`shrink-0 ${open ? 'rotate-90' : ''}`} />
        {summary}
      </summary>
      {open && <div className="mt-1.5 grid grid-cols-1 gap-2">{children}</div>}
    </details>
  );
}
