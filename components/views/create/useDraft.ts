import { useEffect, useMemo, useState } from 'react';
import type { Draft } from '../../../lib/engine/write/draft';
import { useStores } from '../../host/useStores';

export interface DraftStore {
  /** The choices that the user has made. The rest follow the page. Undefined until they have been read. */
  edits: Partial<Draft> | undefined;
  change(changes: Partial<Draft>): void;
  reset(): void;
}

export function useDraft(url: string): DraftStore {
  const { draftFor } = useStores();
  const item = useMemo(() => draftFor(url), [draftFor, url]);
  const [loaded, setLoaded] = useState<{ url: string; edits: Partial<Draft> }>();
  useEffect(() => {
    void item.getValue().then((edits) => setLoaded({ url, edits }));
  }, [item, url]);
  const edits = loaded?.url === url ? loaded.edits : undefined;
  return {
    edits,
    change(changes): void {
      setLoaded({ url, edits: { ...edits, ...changes } });
      void item.setValue({ ...edits, ...changes });
    },
    reset(): void {
      setLoaded({ url, edits: {} });
      void item.removeValue();
    },
  };
}
