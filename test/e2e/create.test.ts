import { expect, test } from 'vitest';
import { page, SITE_PATH } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const PLAIN = page({
  head: [],
  body: '<nav><a href="/">Home</a></nav>\n<article><h1>Owls</h1><p>They hunt at <b>dusk</b>.</p></article>\n<section><h2 id="talk">Comments</h2>\n<div>I saw one.</div></section>',
});

test('a plain page goes through Create, and its downloaded files inspect clean', async () => {
  const { browser } = session;
  const url = session.host({ '/story': PLAIN });
  await (await browser.inspect(url)).click('Add AMES').catch(() => undefined);
  let panel = await browser.view('sidepanel.html');
  await expectText(panel).toContain('Enter the publisher’s name');
  await panel.fill('Publisher’s name', 'News');
  await panel.click('Search (index)');
  await panel.click('Answers (ephemeral)');

  await panel.click('Pick a zone on the page');
  await expect.poll(async () => (await browser.overlay())?.legend).toContain('Click a zone');
  const spot = await browser.page.evaluate(() => [60, document.getElementById('talk').getBoundingClientRect().top + 8]);
  await browser.page.mouse.click(...spot);
  await panel.fill('[data-draft-zone="section"] input', 'Comments');
  await panel.click('[data-draft-zone="comments"] [name="override"]');
  await expect
    .poll(async () => (await browser.overlay()).labels.map(({ text }) => text))
    .toContain('comments 0/0/0/0 override');

  // The draft outlives the panel.
  await panel.close();
  panel = await browser.openPanel(url, 'create');
  await expectText(panel, '[data-ready="true"]').toContain('no errors, no warnings');
  const [head, edits, translation, siteFile] = [
    await panel.download('Download ames-head.html'),
    await panel.download('Download ames-edits.txt'),
    await panel.download('Download story.ax.md'),
    await panel.download('Download ames-ai.txt'),
  ];
  const changes = [...edits.text.matchAll(/^- (.*)\n\+ (.*)$/gm)];
  expect(changes).toHaveLength(2);
  const html = changes.reduce(
    (text, [, before, after]) => text.replace(before, after),
    PLAIN.replace('</head>', `${head.text}</head>`),
  );
  session.host({ '/story': html, [`/${translation.name}`]: translation.text, [SITE_PATH]: siteFile.text });
  await panel.close();

  const popup = await browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
  await expectVerdict(popup, '1/1/0/0');
  expect(await popup.text('[data-layer="site"]')).toContain('0/0/0/0');
  expect(await popup.text()).toContain('may not use the “comments” zone for search and answers');
  expect(await popup.attributes('data-rule')).toEqual([]);
});
