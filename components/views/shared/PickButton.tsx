import { MousePointerClick } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { OverlayControl } from '../../host/useOverlay';
import { Button } from '../../ui/Button';

interface PickButtonProps {
  overlay: OverlayControl;
  label: string;
  onPick(zone: number): void;
}

/** Picking takes over the page's clicks, so it ends with Escape here too, and when this button goes away. */
export function PickButton({ overlay, label, onPick }: PickButtonProps): ReactNode {
  const [picking, setPicking] = useState(false);
  const pick = useEffectEvent(overlay.pick);
  const stop = useEffectEvent(overlay.stopPicking);
  const finish = useEffectEvent((zone: number | null) => {
    setPicking(false);
    if (zone !== null) onPick(zone);
  });
  useEffect(() => {
    if (!picking) return;
    const running = new AbortController();
    void pick().then((zone) => {
      if (running.signal.aborted) return;
      running.abort();
      finish(zone);
    });
    window.addEventListener('pagehide', () => stop(), running);
    return () => {
      if (!running.signal.aborted) stop();
      running.abort();
    };
  }, [picking]);
  // A view that is shown again must not take over the page's clicks unasked.
  useEffect(() => () => setPicking(false), []);
  return (
    <Button
      icon={MousePointerClick}
      aria-pressed={picking}
      onClick={() => setPicking(!picking)}
      onKeyDown={({ key }) => key === 'Escape' && setPicking(false)}
    >
      {label}
    </Button>
  );
}
