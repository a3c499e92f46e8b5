import * as Tabs from '@radix-ui/react-tabs';
import {
  Bot,
  ClipboardCheck,
  FileCode,
  type LucideIcon,
  Milestone,
  RadioTower,
  Sparkles,
  SquareDashed,
  Wrench,
} from 'lucide-react';
import { Activity, type ReactNode, useState } from 'react';
import type { PanelView } from '../../host/context';

const VIEWS: [PanelView, string, LucideIcon][] = [
  ['findings', 'Findings', ClipboardCheck],
  ['zones', 'Zones', SquareDashed],
  ['markers', 'Markers', Milestone],
  ['files', 'Files', FileCode],
  ['create', 'Create', Sparkles],
  ['decide', 'Decide', Bot],
  ['signals', 'Signals', RadioTower],
  ['tools', 'Tools', Wrench],
];

interface ViewTabsProps {
  view: PanelView;
  onView(view: PanelView): void;
  views: Record<PanelView, ReactNode>;
}

/** Starts when it is first shown. While hidden it keeps its state, runs no effects and gets no new props. */
function KeptView({ isShown, children }: { isShown: boolean; children: ReactNode }): ReactNode {
  const [lastShown, setLastShown] = useState<ReactNode>(null);
  if (isShown && lastShown !== children) setLastShown(children);
  return <Activity mode={isShown ? 'visible' : 'hidden'}>{lastShown}</Activity>;
}

export function ViewTabs({ view, onView, views }: ViewTabsProps): ReactNode {
  return (
    <Tabs.Root
      value={view}
      onValueChange={(chosen) => onView(chosen as PanelView)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <Tabs.List aria-label="Views" className="grid grid-cols-4 border-line border-b px-1 min-[320px]:flex">
        {VIEWS.map(([id, name, Icon]) => (
          <Tabs.Trigger
            key={id}
            value={id}
            data-view={id}
            className="-mb-px grid flex-auto justify-items-center whitespace-nowrap border-transparent border-b-2 pt-1 pb-0.5 text-[11px] text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-accent"
          >
            <Icon size={16} />
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {VIEWS.map(([id]) => (
        <Tabs.Content
          key={id}
          value={id}
          forceMount
          hidden={id !== view}
          className="min-h-0 flex-1 overflow-y-auto p-3 -outline-offset-2"
        >
          <KeptView isShown={id === view}>{views[id]}</KeptView>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
