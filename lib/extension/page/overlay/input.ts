import { contains } from './measure';

function keepFromPage(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A modal dialog makes our button inert and takes its events, so a press is known by where it is. */
export function onPress(button: HTMLElement, action: () => void, signal: AbortSignal): void {
  let isPressed = false;
  function handle(event: MouseEvent): void {
    const isOver = contains(button.getBoundingClientRect(), event.clientX, event.clientY);
    if (event.type === 'pointerdown') isPressed = isOver && event.button === 0;
    if (!isPressed) return;
    keepFromPage(event);
    if (event.type !== 'click') return;
    isPressed = false;
    if (isOver) action();
  }
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'] as const) {
    addEventListener(type, handle, { capture: true, signal });
  }
  // The keyboard's click has no place.
  button.addEventListener('click', action);
}

export function onEscape(action: () => void, signal: AbortSignal): void {
  function handle(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    keepFromPage(event);
    // Some dialogs close as the key comes up, by when the overlay is gone.
    addEventListener('keyup', (up) => up.key === 'Escape' && keepFromPage(up), { capture: true, once: true });
    action();
  }
  addEventListener('keydown', handle, { capture: true, signal });
}
