import { useEffect, useMemo, useState } from 'react';
import { ignoreSilence, onMessage, sendMessage } from '../../lib/extension/protocol/messages';
import type { Scene } from '../../lib/extension/protocol/scene';
import { useStored } from './useStored';
import { useStores } from './useStores';

export interface OverlayControl {
  shown: boolean;
  toggle(): void;
  show(): void;
  /** Marks a zone, or none, drawing the overlay if need be. `scroll` brings the zone into view. */
  highlight(zone: number | null, scroll?: boolean): void;
  pick(): Promise<number | null>;
  stopPicking(): void;
}

/** Keeps the page's overlay showing `scene`. `drawAtOnce` says that it is worth showing unasked. */
export function useOverlay(tabId: number, scene: Scene | null, drawAtOnce: boolean): OverlayControl {
  const { drawZones } = useStores();
  const preferred = useStored(drawZones);
  const [choice, setChoice] = useState<boolean | null>(null);
  const shown = choice ?? (preferred === true && drawAtOnce);

  useEffect(
    () =>
      onMessage('overlayToggled', ({ data, sender }) => {
        if (sender.tab?.id === tabId) setChoice(data);
      }),
    [tabId],
  );

  useEffect(() => {
    if (shown && scene) sendMessage('showScene', scene, tabId).catch(ignoreSilence);
  }, [shown, scene, tabId]);

  return useMemo(() => {
    const ensureShown = async (): Promise<void> => {
      if (!shown && scene) await sendMessage('showScene', scene, tabId);
    };
    return {
      shown,
      toggle(): void {
        setChoice(!shown);
        void drawZones.setValue(!shown);
        if (shown) sendMessage('hideOverlay', undefined, tabId).catch(ignoreSilence);
      },
      show: () => setChoice(true),
      highlight(zone, scroll = false): void {
        (zone === null ? Promise.resolve() : ensureShown())
          .then(() => sendMessage('highlightZone', { zone, scroll }, tabId))
          .catch(ignoreSilence);
      },
      pick: () =>
        ensureShown()
          .then(() => sendMessage('pickZone', undefined, tabId))
          .catch(() => null),
      stopPicking: () => void sendMessage('stopPicking', undefined, tabId).catch(ignoreSilence),
    };
  }, [shown, scene, tabId, drawZones]);
}
