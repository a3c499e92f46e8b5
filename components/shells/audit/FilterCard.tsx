import type { ReactNode } from 'react';
import { describeCount } from '../../../lib/engine/words/phrases';
import { Section } from '../../ui/Section';
import type { RowFilter } from './filter';

export interface Filtering {
  active: RowFilter | null;
  onFilter(filter: RowFilter | null): void;
}

export function FilterRow({
  filter,
  pages,
  active,
  onFilter,
  children,
}: Filtering & { filter: RowFilter; pages: number; children: ReactNode }): ReactNode {
  const isActive = active?.label === filter.label;
  return (
    <li>
      <button
        type="button"
        aria-pressed={isActive}
        data-answer={`${filter.label}: ${pages}`}
        className="flex min-h-7 w-full items-start gap-2 rounded-md px-1.5 py-1 text-left hover:bg-raised aria-pressed:bg-accent-soft aria-pressed:shadow-[inset_3px_0_var(--color-accent)]"
        onClick={() => onFilter(isActive ? null : filter)}
      >
        {children}
        <span className={`ml-auto shrink-0 tabular-nums ${pages ? 'font-semibold' : 'text-muted'}`}>
          {describeCount(pages)}
        </span>
      </button>
    </li>
  );
}

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-xl border border-line p-3">
      <Section title={title}>
        <ul className="-mx-1.5 max-h-64 overflow-y-auto">{children}</ul>
      </Section>
    </div>
  );
}
