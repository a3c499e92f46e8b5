import { useCallback, useEffect, useState } from 'react';
import { onTabLoad } from '../../lib/extension/client/windows';
import { onMessage, sendMessage } from '../../lib/extension/protocol/messages';
import type { TabState } from '../../lib/extension/protocol/tab-state';
import { fetchChoicesIn } from '../../lib/extension/storage/stores';
import { useStores } from './useStores';

export interface TabInspection {
  state: TabState;
  inspect(options?: { discover: boolean }): void;
}

const LOADING: TabState = { kind: 'loading' };
/** Lets an app render its new route before it is read. */
const ROUTE_SETTLE_MS = 300;
/** Some pages never finish loading. */
const LOAD_PATIENCE_MS = 2500;

/** Inspects a tab now, and again whenever it shows another page. Key the calling view by the tab's id. */
export function useInspection(tabId: number): TabInspection {
  const stores = useStores();
  const [state, setState] = useState<TabState>(LOADING);

  const inspect = useCallback<TabInspection['inspect']>(
    (options) => {
      fetchChoicesIn(stores)
        .then((choices) => sendMessage('inspectTab', { tabId, choices, discover: options?.discover }))
        .catch(() => setState({ kind: 'unreadable', obstacle: 'failed' }));
    },
    [tabId, stores],
  );

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function restart(delay: number): void {
      setState(LOADING);
      clearTimeout(timer);
      timer = setTimeout(inspect, delay);
    }
    const stops = [
      onMessage('tabInspected', ({ data }) => {
        if (data.tabId === tabId) setState(data.state);
      }),
      onMessage('routeChanged', ({ sender }) => {
        if (sender.tab?.id === tabId) restart(ROUTE_SETTLE_MS);
      }),
      onTabLoad(tabId, (status) => restart(status === 'complete' ? ROUTE_SETTLE_MS / 2 : LOAD_PATIENCE_MS)),
    ];
    inspect();
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [tabId, inspect]);

  return { state, inspect };
}
