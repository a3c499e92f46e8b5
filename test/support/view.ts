import { setTimeout as sleep } from 'node:timers/promises';

export async function waitFor(probe, what, timeout = 15_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    let cause = null;
    const value = await Promise.resolve()
      .then(probe)
      .catch((error) => {
        cause = error;
      });
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`, { cause });
    await sleep(25);
  }
}

/** tsx wraps named functions in a helper that the browser lacks. */
export const asSource = (fn, ...args) => `((__name) => (${fn})(...${JSON.stringify(args)}))((value) => value)`;

function act(action, target, value) {
  const nameOf = (element) => (element.ariaLabel ?? element.labels?.[0]?.innerText ?? element.innerText ?? '').trim();
  const controls = [...document.querySelectorAll('button, summary, a, input, select, textarea, [role="treeitem"]')];
  const visible = controls.filter(
    (control) => control.checkVisibility() && !control.disabled && !control.closest('[inert]'),
  );
  const element = /^[[#]/.test(target)
    ? [...document.querySelectorAll(target)].find((found) => !found.closest('[role="tabpanel"][hidden]'))
    : (visible.find((control) => nameOf(control) === target) ??
      visible.find((control) => nameOf(control).startsWith(target)));
  if (!element) return false;
  if (action === 'hover') element.dispatchEvent(new PointerEvent('pointermove', { bubbles: true }));
  if (action === 'click') {
    element.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
    element.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }));
  }
  if (action === 'fill') {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), 'value').set.call(element, value);
    element.dispatchEvent(new Event(element.localName === 'select' ? 'change' : 'input', { bubbles: true }));
  }
  return true;
}

/** One of the extension's own pages, driven the same way in both browsers. Targets are names or CSS selectors. */
export function createView({ run, screenshot, close, ...rest }) {
  const evaluate = (fn, ...args) => run(asSource(fn, ...args));
  /** The popup shows its answer a moment before its findings. */
  async function read(fn, ...args) {
    for (;;) {
      const value = await run(`document.querySelector('[data-stage="answered"]') ? null : ${asSource(fn, ...args)}`);
      if (value !== null) return value;
      await sleep(10);
    }
  }
  const perform = (action, target, value) =>
    waitFor(() => evaluate(act, action, target, value), `“${target}” to ${action}`);
  return {
    ...rest,
    run,
    evaluate,
    screenshot,
    close,
    text: (selector = 'body') =>
      read(
        (css) =>
          [...document.querySelectorAll(css)]
            .filter((element) => !element.closest('[role="tabpanel"][hidden]'))
            .map((element) => element.innerText)
            .join('\n')
            .replace(/\s+/g, ' '),
        selector,
      ),
    attributes: (name) =>
      read(
        (key) =>
          [...document.querySelectorAll(`[${key}]`)]
            .filter((element) => !element.closest('[role="tabpanel"][hidden]'))
            .map((element) => element.getAttribute(key)),
        name,
      ),
    /** Clicks a download button, and gives the file that the browser was handed. */
    async download(target) {
      await evaluate(() => {
        const create = URL.createObjectURL;
        window.saved = {};
        URL.createObjectURL = (blob) => {
          window.saved.blob = blob;
          return create(blob);
        };
        HTMLAnchorElement.prototype.click = function click() {
          window.saved.name = this.download;
        };
      });
      await perform('click', target);
      return evaluate(async () => ({ name: window.saved.name, text: await window.saved.blob.text() }));
    },
    click: (target) => perform('click', target),
    hover: (target) => perform('hover', target),
    fill: (target, value) => perform('fill', target, value),
  };
}
