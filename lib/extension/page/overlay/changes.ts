const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 800;

/** Calls back when boxes may have moved. `restyled` is set when the page itself may have changed. */
export function watchLayout(onChange: (restyled: boolean) => void, signal: AbortSignal): void {
  const options = { capture: true, passive: true, signal };
  // Hover and focus open menus by style alone.
  for (const type of ['scroll', 'pointerover', 'focusin']) addEventListener(type, () => onChange(false), options);
  for (const type of ['resize', 'load', 'toggle', 'transitionend', 'animationend', 'fullscreenchange']) {
    document.addEventListener(type, () => onChange(true), options);
  }
  addEventListener('resize', () => onChange(true), options);

  // A page that never stops mutating is not listened to at all for longer and longer pauses.
  let pause = FIRST_PAUSE_MS;
  let resumedAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const mutations = new MutationObserver(() => {
    mutations.disconnect();
    pause = performance.now() - resumedAt < 200 ? Math.min(pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    timer = setTimeout(() => {
      resumedAt = performance.now();
      observe();
      onChange(true);
    }, pause);
  });
  const observe = (): void =>
    mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  observe();

  const sizes = new ResizeObserver(() => onChange(true));
  sizes.observe(document.documentElement);
  signal.addEventListener('abort', () => {
    mutations.disconnect();
    sizes.disconnect();
    clearTimeout(timer);
  });
}
