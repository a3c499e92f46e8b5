import { useEffect, useState } from 'react';
import { type ActiveTab, activeTab, onTabSwitch } from '../../lib/extension/client/windows';

export function useActiveTab(): ActiveTab | null {
  const [tab, setTab] = useState<ActiveTab | null>(null);
  useEffect(() => {
    const refresh = (): void =>
      void activeTab().then((found) => setTab((old) => (old?.id === found?.id ? old : found)));
    refresh();
    return onTabSwitch(refresh);
  }, []);
  return tab;
}
