import { useEffect, useMemo, useState } from 'react';
import { type Scene, useTab } from './context';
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
  const tab = useTab(tabId);
  const { drawZones } = useStores();
  const preferred = useStored(drawZones);
  const [choice, setChoice] = useState<boolean | null>(null);
  const shown = choice ?? (preferred === true && drawAtOnce);

  useEffect(() => tab.onOverlayToggle(setChoice), [tab]);

  useEffect(() => {
    if (shown && scene) void tab.showScene(scene);
  }, [shown, scene, tab]);

  return useMemo(() => {
    const ensureShown = async (): Promise<void> => {
      if (!shown && scene) await tab.showScene(scene);
    };
    return {
      shown,
      toggle(): void {
        setChoice(!shown);
        void drawZones.setValue(!shown);
        if (shown) tab.hideOverlay();
      },
      show: () => setChoice(true),
      highlight(zone, scroll = false): void {
        if (zone === null) tab.highlight(null, scroll);
        else void ensureShown().then(() => tab.highlight(zone, scroll));
      },
      pick: () => ensureShown().then(tab.pickZone),
      stopPicking: tab.stopPicking,
    };
  }, [shown, scene, tab, drawZones]);
}
