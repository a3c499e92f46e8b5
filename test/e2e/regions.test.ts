import { expect, test } from 'vitest';
import { exchange, linkedPage, marker, page } from '../support/fixtures';
import { hasRealSites, publishRealSite } from '../support/real-sites';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const OWN = 'data-ames-policy="1/0/0/0"';
const comment = (text) => `<article ${OWN}><footer ${OWN}>A reader</footer><div ${OWN}><p>${text}</p></div></article>`;
const THREAD = `<article style="margin: 60px"><p>Owls hunt at dusk.</p></article>
<section data-ames="comments" ${OWN} style="margin: 60px">${['First!', 'Second.', 'Third.'].map(comment).join('')}</section>`;
const labels = async () => (await session.browser.overlay())?.labels.map(({ text }) => text).sort();

async function expectLabelsOffText(selector) {
  const lines = await session.browser.page.evaluate((css) => {
    const walker = document.createTreeWalker(document.querySelector(css), NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const range = new Range();
      range.selectNodeContents(walker.currentNode);
      found.push(...[...range.getClientRects()].map((line) => line.toJSON()));
    }
    return found;
  }, selector);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const { labels: drawn } = await session.browser.overlay();
  expect(lines.length).toBeGreaterThan(0);
  expect(drawn.filter((label) => lines.some((line) => overlap(label, line)))).toEqual([]);
}

test('a restricted thread has one box, one label and one row', async () => {
  const popup = await session.browser.inspect(session.host({ '/story': page({ body: THREAD }) }));
  await expectVerdict(popup, '1/1/0/0');
  await expect.poll(() => popup.attributes('data-zone')).toEqual(['comments']);
  expect(await popup.text()).toContain('1 differs from the page');
  await expect.poll(labels).toEqual(['comments 1/0/0/0']);
  expect((await session.browser.overlay()).boxes).toHaveLength(1);
  await expectLabelsOffText('section');
});

test('Decide names the region alone, and the tree folds it and opens it', async () => {
  const panel = await session.browser.openPanel(session.host({ '/story': page({ body: THREAD }) }), 'decide');
  await expectText(panel, '[data-group="deny"]').toContain('comments');
  expect(await panel.text('[data-group="deny"]')).not.toMatch(/footer|article/);
  await panel.click('[data-view="zones"]');
  await expectText(panel, '[role="treeitem"]').toContain('comments');
  expect(await panel.text('[role="treeitem"]')).not.toContain('footer');
  await panel.click('[data-fold]');
  await expectText(panel, '[role="treeitem"]').toContain('footer');
});

test('on a disputed page the labels and the legend lead with the dispute', async () => {
  const url = session.host({
    '/story': linkedPage('<article style="margin: 60px"><p>Owls hunt at dusk.</p></article>'),
  });
  session.host({ '/story.ax.md': exchange({ url, body: `${marker('article | 1/0/0/0')}\nOwls hunt at dusk.\n` }) });
  const popup = await session.browser.inspect(url);
  await expect.poll(labels).toEqual(['disputed: main content']);
  expect((await session.browser.overlay()).legend).toMatch(/^Disputed: /);
  expect(await popup.text('[data-layer="exchange"]')).not.toContain('1/1/0/0 does not permit the same');
});

test.runIf(hasRealSites)('a post of a real blog shows its main content and its comments', async () => {
  const { browser, server } = session;
  const zones = [{ select: '#comments', name: 'comments', policy: '1/0/0/0' }];
  session.host(await publishRealSite('hexo', server.url('', 'blog.test'), { policy: '1/1/1/0', zones }));
  const popup = await browser.inspect(server.url('/2026/backups/', 'blog.test'));
  await expectVerdict(popup, '1/1/1/0');
  await expect.poll(async () => (await popup.attributes('data-zone')).length).toBe(2);
  await popup.click('[data-zone="comments"]');
  await expect.poll(labels).toContain('comments 1/0/0/0');
  expect((await browser.overlay()).boxes.length).toBeLessThanOrEqual(2);
  await expectLabelsOffText('#comments');
});

test('a zone that only holds stricter text does not lend that text its answer', async () => {
  const body = `<main data-ames="story" style="margin: 60px"><div data-ames="paid" ${OWN}>Owls hunt at dusk.</div></main>`;
  const popup = await session.browser.inspect(session.host({ '/story': page({ body }) }));
  await expectVerdict(popup, '1/1/0/0');
  await expect.poll(labels).toEqual(['paid 1/0/0/0']);
  expect(await popup.attributes('data-zone')).toEqual(['paid']);
});
