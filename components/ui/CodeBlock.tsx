import type { ReactNode } from 'react';
import { describeCount } from '../../lib/engine/words/phrases';

const MAX_LENGTH = 20_000;

/** Shows the start of a long text, and scrolls rather than filling the view. */
export function CodeBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard
    <figure tabIndex={0} aria-label={label} className="max-h-52 min-w-0 overflow-y-auto rounded-md bg-raised p-2">
      <pre className="whitespace-pre-wrap text-[12px]">{text.slice(0, MAX_LENGTH).trimEnd()}</pre>
      {text.length > MAX_LENGTH && (
        <p className="mt-1 text-muted">… and {describeCount(text.length - MAX_LENGTH)} more characters.</p>
      )}
    </figure>
  );
}
