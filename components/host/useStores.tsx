import { createContext, type ReactNode, useContext, useMemo } from 'react';
import { openStores, type Stores } from '../../lib/extension/storage/stores';

const StoresContext = createContext<Stores | null>(null);

export function StoresProvider({ isPrivate, children }: { isPrivate: boolean; children: ReactNode }): ReactNode {
  const stores = useMemo(() => openStores(isPrivate), [isPrivate]);
  return <StoresContext value={stores}>{children}</StoresContext>;
}

/** The only way for a view of a tab to remember anything, because the tab may be private. */
export function useStores(): Stores {
  const stores = useContext(StoresContext);
  if (!stores) throw new Error('This view needs a StoresProvider.');
  return stores;
}
