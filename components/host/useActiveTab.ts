import { useEffect, useState } from 'react';
import { type ActiveTab, useHost } from './context';

export function useActiveTab(): ActiveTab | null {
  const { windows } = useHost();
  const [tab, setTab] = useState<ActiveTab | null>(null);
  useEffect(() => {
    const show = (found: ActiveTab | null): void => setTab((old) => (old?.id === found?.id ? old : found));
    void windows.firstTab().then(show);
    return windows.onTabSwitch(() => void windows.activeTab().then(show));
  }, [windows.onTabSwitch, windows.activeTab, windows.firstTab]);
  return tab;
}
