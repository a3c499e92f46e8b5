import { createContext, type ReactNode, useContext, useMemo } from 'react';
import { type Stores, useHost } from './context';

const StoresContext = createContext<Stores | null>(null);

export function StoresProvider({ isPrivate, children }: { isPrivate: boolean; children: ReactNode }): ReactNode {
  const { storage } = useHost();
  const stores = useMemo(() => storage.openStores(isPrivate), [isPrivate, storage.openStores]);
  return <StoresContext value={stores}>{children}</StoresContext>;
}

/** The only way for a view of a tab to remember anything, because the tab may be private. */
export function useStores(): Stores {
  const stores = useContext(StoresContext);
  if (!stores) throw new Error('This view needs a StoresProvider.');
  return stores;
}
