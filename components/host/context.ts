import { createContext, useContext, useMemo } from 'react';
import type { Host, TabHandle } from '../../lib/extension/client/host';

export type * from '../../lib/extension/client/host';

export const HostContext = createContext<Host | null>(null);

export function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error('This view was mounted without a host.');
  return host;
}

export function useTab(tabId: number): TabHandle {
  const host = useHost();
  return useMemo(() => host.tab(tabId), [host, tabId]);
}
