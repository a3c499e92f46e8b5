import { createElement, Fragment, type ReactNode } from 'react';
import { type Message, type Part, shownText } from '../../lib/engine/words/message';

function render(part: Part): ReactNode {
  if (typeof part === 'string') return part;
  if (part.kind === 'figure') return part.text;
  if (part.kind === 'quote') return `“${shownText(part)}”`;
  return <code className="rounded bg-ink/7 px-1 text-[12px]">{shownText(part) || '""'}</code>;
}

export function Prose({ message }: { message: Message }): ReactNode {
  return createElement(Fragment, null, ...message.map(render));
}
