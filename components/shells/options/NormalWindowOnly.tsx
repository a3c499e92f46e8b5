import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHost } from '../../host/context';
import { Notice } from '../../ui/Notice';
import { PageTitle } from '../../ui/PageTitle';

/** For pages that work on stored data. The browser's own menus and a typed address can open them anywhere. */
export function NormalWindowOnly({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const { isPrivateContext } = useHost();
  if (!isPrivateContext()) return children;
  return (
    <main className="mx-auto grid max-w-150 grid-cols-1 gap-7 p-5">
      <PageTitle title={title} />
      <Notice tone="muted" icon={EyeOff}>
        Open this page in a normal window. It stores what you do, and nothing from a private window is stored.
      </Notice>
    </main>
  );
}
