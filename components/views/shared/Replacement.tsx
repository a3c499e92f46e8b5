import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/CopyButton';

export function Replacement({ text }: { text: string }): ReactNode {
  return (
    <div className="flex items-start gap-1 rounded-md border border-line py-0.5 pr-0.5 pl-2">
      <code className="min-w-0 flex-1 whitespace-pre-wrap py-1 text-[12px]">{text}</code>
      <CopyButton text={text} />
    </div>
  );
}
