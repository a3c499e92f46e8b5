import { describe, expect, test } from 'vitest';
import { meta, page, USAGE } from '../support/fixtures';
import { startSession } from './session';

const session = startSession();
const inPage = (fn, ...args) => session.browser.page.evaluate(fn, ...args);
const OPEN = 'data-ames-policy="1/1/1/1"';
const RESERVED = 'data-ames-policy="1/1/0/0"';
const IMAGE = `src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width="120" height="60" alt=""`;
const WORDS = 'Owls hunt at dusk. '.repeat(60);

function host(body, tuple = '1/1/0/0') {
  const style = '<style>body, p { margin: 0 } body { font: 16px/24px sans-serif }</style>';
  return session.host({ '/story': page({ head: [USAGE, meta(tuple), style], body }) });
}

async function trainingLens(body, tuple) {
  const panel = await session.browser.openPanel(host(body, tuple), 'zones');
  await panel.fill('Lens', 'train');
  await expect.poll(async () => (await session.browser.overlay())?.legend).toContain('Training (train):');
}

const expectDimmed = () => expect.poll(async () => (await session.browser.overlay()).dimmed);

/** The share of an element's box on screen, less its edge, that is dim. */
const dimShare = (selector) =>
  session.browser.inPageScript((css) => {
    const ours = document.querySelector('ames-inspector');
    const canvas = (ours.openOrClosedShadowRoot ?? chrome.dom.openOrClosedShadowRoot(ours)).querySelector('canvas');
    const { left, y, width, bottom } = document.querySelector(css).getBoundingClientRect();
    const top = Math.max(y, 0);
    const { data } = canvas.getContext('2d').getImageData(left + 5, top + 5, width - 10, bottom - top - 10);
    let dim = 0;
    for (let at = 3; at < data.length; at += 4) if (data[at]) dim++;
    return dim / (data.length / 4);
  }, selector);

test('a sticky header and a float stay dim over permitted sections', async () => {
  await trainingLens(`
    <header style="position: sticky; top: 0; height: 60px; background: white"><p id="masthead">News</p></header>
    <section ${OPEN}><aside style="float: right; width: 200px; height: 400px"><p id="aside" style="padding-top: 280px">Aside</p></aside>
      <p style="height: 200px">${WORDS}</p></section>
    <section ${OPEN} style="height: 3000px"><p id="second">${WORDS}</p><img id="owl" ${IMAGE} style="position: absolute; top: 480px; left: 0"></section>`);
  await inPage(() => scrollTo(0, 80));
  await expectDimmed().toEqual(['masthead', 'aside']);
  expect([await dimShare('header'), await dimShare('aside')]).toEqual([1, 1]);
});

test('reserved text that has scrolled under a permitted header does not dim it', async () => {
  await trainingLens(
    `<header style="position: sticky; top: 0; height: 60px; background: white"><p id="masthead">News of the owls</p></header>
    <main ${RESERVED} style="height: 3000px"><p>${WORDS}</p></main>`,
    '1/1/1/1',
  );
  await inPage(() => scrollTo(0, 60));
  await expect.poll(() => dimShare('#masthead')).toBeLessThan(1);
  await expectDimmed().toEqual([]);
});

test.each([
  ['before', (reserved, open) => reserved + open],
  ['after', (reserved, open) => open + reserved],
])('reserved content is dim where it overlaps, %s the permitted zone', async (_, order) => {
  const at = (top) => `style="position: absolute; top: ${top}px; left: 0"`;
  await trainingLens(
    order(
      `<div><p id="text" ${at(0)}>Reserved words</p><img id="photo" ${IMAGE} ${at(100)}></div>`,
      `<div ${OPEN}><img ${IMAGE} ${at(0)}><p ${at(118)}>Permitted words</p><p id="apart" ${at(300)}>Apart</p></div>`,
    ),
  );
  await expectDimmed().toEqual(['text', 'photo']);
  expect(await dimShare('#photo')).toBe(1);
});

test('content takes the answer of its own zone, wherever it is drawn', async () => {
  await trainingLens(`
    <section ${OPEN} style="height: 30px"><div><p id="nested">Nothing inherits</p></div>
      <p id="escaped" style="position: fixed; top: 200px">Outside its box</p></section>
    <section ${OPEN} id="grows"></section>`);
  await expectDimmed().toEqual(['nested']);
  await inPage(() => {
    grows.innerHTML = '<p id="late">Late text</p><div><p id="added">In a container that a script added</p></div>';
  });
  await expectDimmed().toEqual(['nested', 'added']);
});

test('a reserved menu that opens on hover is dim over permitted text', async () => {
  await trainingLens(`<style>nav p { display: none; position: absolute; background: white } nav:hover p { display: block }</style>
    <nav>Menu<p id="menu">An entry of the menu</p></nav><main ${OPEN}><p>${WORDS}</p></main>`);
  await expect.poll(() => dimShare('main')).toBeLessThan(0.5);
  await session.browser.page.mouse.move(10, 10);
  await expect.poll(() => dimShare('#menu')).toBe(1);
});

test('it follows a long jump, in the page and in a scroll container', async () => {
  const rows = `<p>Row</p>`.repeat(2000);
  await trainingLens(`<main ${OPEN}>${rows}<blockquote style="height: 100px; overflow: auto">${rows}<p id="last">Last</p></blockquote></main>
    <footer><p id="small">Small print</p></footer>`);
  await inPage(() => last.scrollIntoView());
  await expectDimmed().toEqual(['small']);
});

describe.each(['', 'closedby="any"'])('with a modal <dialog %s> open', (attribute) => {
  async function openModal() {
    const { browser } = session;
    const popup = await browser.inspect(
      host(`<main data-ames="story">Owls</main><dialog id="modal" ${attribute}>Hello</dialog>`),
    );
    await expect.poll(async () => (await browser.overlay())?.boxes.length).toBeGreaterThan(0);
    await popup.close();
    await inPage(async () => {
      modal.showModal();
      window.heard = [];
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'keydown', 'keyup']) {
        document.addEventListener(type, () => heard.push(type), true);
      }
      await new Promise((done) => modal.addEventListener('toggle', () => requestAnimationFrame(done)));
    });
  }
  const pageState = () => inPage(() => ({ open: modal.open, heard }));

  test('Close closes the overlay, and the page hears nothing', async () => {
    const { browser } = session;
    await openModal();
    const { close } = await browser.overlay();
    await browser.page.mouse.click(close.left + 10, close.top + 10);
    await expect.poll(browser.overlay).toBeNull();
    expect(await pageState()).toEqual({ open: true, heard: [] });
  });

  test('Escape closes the overlay first, and the dialog next', async () => {
    const { browser } = session;
    await openModal();
    await browser.page.keyboard.press('Escape');
    await expect.poll(browser.overlay).toBeNull();
    expect(await pageState()).toEqual({ open: true, heard: [] });
    await browser.page.keyboard.press('Escape');
    await expect.poll(pageState).toEqual({ open: false, heard: ['keydown', 'keyup'] });
  });
});
