const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 800;

/** `scrolled`: the page moved as a whole. `moved`: parts of it may have. `restyled`: anything may have changed. */
export type Change = 'scrolled' | 'moved' | 'restyled';

/** Calls back when boxes may have moved. */
export function watchLayout(onChange: (change: Change) => void, signal: AbortSignal): void {
  const options = { capture: true, passive: true, signal };
  addEventListener('scroll', ({ target }) => onChange(target === document ? 'scrolled' : 'moved'), options);
  // Hover and focus open menus by style alone.
  for (const type of ['pointerover', 'focusin']) addEventListener(type, () => onChange('moved'), options);
  for (const type of ['resize', 'load', 'toggle', 'transitionend', 'animationend', 'fullscreenchange']) {
    document.addEventListener(type, () => onChange('restyled'), options);
  }
  addEventListener('resize', () => onChange('restyled'), options);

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
      onChange('restyled');
    }, pause);
  });
  const observe = (): void =>
    mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  observe();

  const sizes = new ResizeObserver(() => onChange('restyled'));
  sizes.observe(document.documentElement);
  signal.addEventListener('abort', () => {
    mutations.disconnect();
    sizes.disconnect();
    clearTimeout(timer);
  });
}
