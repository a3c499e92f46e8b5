import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Matches } from '../../../lib/engine/create/matches';
import { countOf } from '../../../lib/engine/words/phrases';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import type { Form } from './form';

export function MatchList({ matches, overlay }: { matches: Matches; overlay: Form['overlay'] }): ReactNode {
  const { count, first } = matches;
  return (
    <ul className="grid grid-cols-1 text-[12px] text-muted">
      {[...first.entries()].map(([place, { tag, line, sample, zone }]) => (
        <li key={place} className="flex items-center gap-1">
          <span className="min-w-0 flex-1 truncate">
            <code className="text-ink">{`<${tag}>`}</code> {line && `line ${line} · `}
            {sample}
          </span>
          {zone !== undefined && (
            <Button
              look="quiet"
              icon={Crosshair}
              aria-label={`Show the ${tag} of line ${line} on the page`}
              title="Show on the page"
              onClick={() => overlay.highlight(zone, true)}
            />
          )}
        </li>
      ))}
      {count > first.length && <li>and {count - first.length} more</li>}
    </ul>
  );
}

function frailty(selector: string): string {
  if (selector.includes(':nth-')) return ' It counts positions, so give the element an id or a class if you can.';
  return selector.includes('[data-ames=') ? ' Your templates must write that name.' : '';
}

interface SelectorFieldProps {
  form: Form;
  label: string;
  value: string;
  placeholder?: string;
  /** A button to put beside it. */
  action?: ReactNode;
  onChange(selector: string): void;
}

export function SelectorField({ form, action, ...field }: SelectorFieldProps): ReactNode {
  const { created, overlay } = form;
  const matches = created?.matches.get(field.value);
  const isInvalid = matches === null && !(field.placeholder && !field.value);
  return (
    <div className="grid grid-cols-1 gap-0.5">
      <div className="flex items-end gap-1 [&>label]:flex-1">
        <TextField {...field} className="w-full font-mono text-[12px]" spellCheck={false} aria-invalid={isInvalid} />
        {action}
      </div>
      <p className="text-[12px] empty:hidden" aria-live="polite" data-matches={matches?.count}>
        {isInvalid && 'Enter a CSS selector, such as #comments.'}
        {matches &&
          `It matches ${matches.count ? countOf(matches.count, 'element') : 'nothing'} on this page.${frailty(field.value)}`}
      </p>
      {matches && <MatchList matches={matches} overlay={overlay} />}
    </div>
  );
}
