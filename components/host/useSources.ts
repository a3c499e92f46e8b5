import { useEffect, useState } from 'react';
import type { Sources } from '../../lib/engine/report/report';
import { ignoreSilence, sendMessage } from '../../lib/extension/protocol/messages';

/** The text of a finished inspection's files. Only the panel needs it, so it does not travel with the report. */
export function useSources(snapshot: string, finished: boolean): Sources | null {
  const [loaded, setLoaded] = useState<{ snapshot: string; sources: Sources | null }>();
  useEffect(() => {
    if (finished)
      sendMessage('getSources', snapshot).then((sources) => setLoaded({ snapshot, sources }), ignoreSilence);
  }, [snapshot, finished]);
  return loaded?.snapshot === snapshot ? loaded.sources : null;
}
