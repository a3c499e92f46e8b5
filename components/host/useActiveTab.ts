import { useEffect, useState } from 'react';
import { type ActiveTab, useHost } from './context';

export function useActiveTab(): ActiveTab | null {
  const { windows } = useHost();
  const [tab, setTab] = useState<ActiveTab | null>(null);
  useEffect(() => {
    const refresh = (): void =>
      void windows.activeTab().then((found) => setTab((old) => (old?.id === found?.id ? old : found)));
    refresh();
    return windows.onTabSwitch(refresh);
  }, [windows.onTabSwitch, windows.activeTab]);
  return tab;
}
