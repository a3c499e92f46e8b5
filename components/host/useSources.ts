import { useEffect, useState } from 'react';
import type { Sources } from '../../lib/engine/report/report';
import { useTab } from './context';

/** The text of a finished inspection's files. Only the panel needs it, so it does not travel with the report. */
export function useSources(tabId: number, snapshot: string, finished: boolean): Sources | null {
  const tab = useTab(tabId);
  const [loaded, setLoaded] = useState<{ snapshot: string; sources: Sources | null }>();
  useEffect(() => {
    if (finished) void tab.sources(snapshot).then((sources) => setLoaded({ snapshot, sources }));
  }, [tab, snapshot, finished]);
  return loaded?.snapshot === snapshot ? loaded.sources : null;
}
