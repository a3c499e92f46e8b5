import { parentOf } from '../dom-tree';

/** Lets the user click a zone. The page sees none of that click. Resolves with null when aborted. */
export function pickZone(
  elements: (Element | undefined)[],
  onHover: (zone: number | null) => void,
  signal: AbortSignal,
): Promise<number | null> {
  const zones = new Map(elements.map((element, zone) => [element, zone]));
  const zoneAt = ({ target }: Event): number | null => {
    let element = target instanceof Element ? target : null;
    while (element && !zones.has(element)) element = parentOf(element);
    return element && (zones.get(element) ?? null);
  };
  const options = { capture: true, signal };
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(null));
    addEventListener('pointermove', (event) => onHover(zoneAt(event)), options);
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      addEventListener(
        type,
        (event) => {
          // A page's scripts do not get to choose for the user.
          if (!event.isTrusted) return;
          event.preventDefault();
          event.stopImmediatePropagation();
          if (type === 'click') resolve(zoneAt(event));
        },
        options,
      );
    }
  });
}
