import { expect, test } from 'vitest';
import { demoPages } from '../demo/pages';
import { REWRITE } from '../demo/serve';
import { edited } from '../support/create';
import { page, SITE_PATH } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const READY = '[data-ready="true"]';
const PLAIN = page({
  head: [],
  body: `<nav><a href="/">Home</a></nav>
<article><h1>Owls</h1><p>They hunt at <b>dusk</b>.</p></article>
<section id="comments"><h2>Comments</h2>
<div class="comment">I saw one.</div></section>
<aside><div>Letters from readers</div></aside>`,
});

const ready = (panel) => expect.poll(() => panel.attributes('data-ready')).toEqual(['true']);
const stored = () => session.browser.withTab('api.storage.local.get(null)');

async function openCreate(url) {
  await session.browser.closeViews();
  const panel = await session.browser.openPanel(url, 'create');
  await ready(panel);
  return panel;
}

async function exported(panel) {
  await ready(panel);
  return JSON.parse((await panel.download('Download ames.config.json')).text);
}

const importFile = (panel, value) =>
  panel.evaluate((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'ames.config.json'));
    const input = Object.assign(document.querySelector('[type="file"]'), { files: transfer.files });
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }, JSON.stringify(value));

/** Downloads what Create offers, and does as it says. */
async function deploy(panel) {
  await ready(panel);
  const take = async (name) => (await panel.download(`Download ${name}`)).text;
  const hasEdits = (await panel.attributes('data-output')).includes('Edits to the page');
  const html = edited(
    session.server.files['/story'],
    await take('ames-head.html'),
    hasEdits ? await take('ames-edits.txt') : '',
  );
  session.host({ '/story': html, '/story.ax.md': await take('story.ax.md'), [SITE_PATH]: await take('ames-ai.txt') });
}

function changeByHand(path, from, to) {
  const { files } = session.server;
  expect(files[path]).toContain(from);
  files[path] = files[path].replace(from, to);
}

/** What the served files permit: the site, the page, then each container in the HTML and in the .ax.md. */
function tabPolicies() {
  const { '/story': html, '/story.ax.md': markdown, [SITE_PATH]: siteFile } = session.server.files;
  const policy = /name="ames-policy" content="(.*?)"/.exec(html)[1];
  const tuplesIn = (text, pattern) => text.match(pattern).map((tag) => /\d\/\d\/\d\/\d/.exec(tag)?.[0] ?? policy);
  const zones = tuplesIn(html, /<(?:nav|article|section|div|aside)[^>]*>/g);
  expect(tuplesIn(markdown, /\(ames:zone .*\)/g)).toEqual(zones);
  return [/AMES-Policy: (.*)/.exec(siteFile)[1], policy, zones.join(' ')];
}

async function expectClean(url, policy) {
  await session.browser.closeViews();
  const popup = await session.browser.inspect(url);
  await expectText(popup, '[data-layer="exchange"]').toContain('agrees');
  await expectVerdict(popup, policy);
  expect(await popup.attributes('data-rule')).toEqual([]);
}

test('every restriction is kept through a deployment, changes to the page and regenerating', {
  timeout: 180_000,
}, async () => {
  const { browser } = session;
  const url = session.host({ '/story': PLAIN });
  await (await browser.inspect(url)).click('Add AMES').catch(() => undefined);
  let panel = await browser.view('sidepanel.html');
  await expectText(panel, READY).toContain('"publisher": "news.test"');
  await panel.fill('Publisher’s name', 'News');
  for (const use of ['Search (index)', 'Answers (ephemeral)', 'Storage (store)']) await panel.click(use);
  await panel.click('The site’s default');
  await panel.click('[data-switches="pages with no tag"] [name="index"]');

  await panel.click('Main content and zones');
  await panel.click('Pick a zone on the page');
  await expect.poll(async () => (await browser.overlay())?.legend).toContain('Click a zone');
  const spot = await browser.page.evaluate(() => [60, document.querySelector('h2').getBoundingClientRect().top + 8]);
  await browser.page.mouse.click(...spot);
  await expectText(panel, '[data-zone-entry="comments"]').toContain('It matches 1 element on this page');
  for (const use of ['index', 'ephemeral']) await panel.click(`[data-switches="comments"] [name="${use}"]`);
  await expect
    .poll(async () => (await browser.overlay()).labels.map(({ text }) => text))
    .toContainEqual(expect.stringContaining('comments 1/1/0/0'));

  // The config outlives the panel.
  panel = await openCreate(url);
  expect(await exported(panel)).toMatchObject({
    zones: [{ select: '#comments', name: 'comments', policy: '1/1/0/0' }],
  });
  await expectText(panel, READY).toContain('no errors, no warnings');
  await deploy(panel);
  expect(tabPolicies()).toEqual(['1/0/0/0', '1/1/1/0', '1/1/1/0 1/1/1/0 1/1/0/0 1/1/0/0 1/1/1/0 1/1/1/0']);
  await expectClean(url, '1/1/1/0');

  // The text changes, a comment comes first, and the zone's rule is tightened.
  changeByHand('/story', 'They hunt', 'Barn owls hunt');
  changeByHand('/story', '<h2>Comments</h2>', '<h2>2 replies</h2><div class="comment">So did I.</div>');
  panel = await openCreate(url);
  await panel.click('Main content and zones');
  await panel.click('[data-switches="comments"] [name="ephemeral"]');
  await deploy(panel);
  expect(await panel.attributes('data-widenings')).toEqual([]);
  expect(tabPolicies()).toEqual(['1/0/0/0', '1/1/1/0', '1/1/1/0 1/1/1/0 1/0/0/0 1/0/0/0 1/0/0/0 1/1/1/0 1/1/1/0']);
  expect(session.server.files['/story.ax.md']).toMatch(/Barn owls hunt.*So did I/s);
  await expectClean(url, '1/1/1/0');

  // The zone, another with no rule, the page and the site file are tightened by hand.
  changeByHand('/story', '"1/0/0/0"', '"0/0/0/0"');
  changeByHand('/story', '<aside>', '<aside data-ames-policy="0/1/0/0">');
  changeByHand('/story', 'content="1/1/1/0"', 'content="1/1/0/0"');
  changeByHand(SITE_PATH, 'Policy: 1/0/0/0', 'Policy: 0/0/0/0');
  const tightened = ['0/0/0/0', '1/1/0/0', '1/1/0/0 1/1/0/0 0/0/0/0 0/0/0/0 0/0/0/0 0/1/0/0 0/1/0/0'];
  panel = await openCreate(url);
  expect(await panel.text('[data-widenings]')).toMatch(/gives the site.*this page.*comments zone.*aside zone/);
  expect(await panel.attributes('data-output')).not.toContain('ames.config.json');

  // A confirmation does not outlast the panel.
  await panel.click('Permit more, as listed here');
  await expectText(panel, '[data-output="Head tags"]').toContain('1/1/1/0');
  panel = await openCreate(url);
  await deploy(panel);
  expect(tabPolicies()).toEqual(tightened);
  await expectClean(url, '1/1/0/0');

  // Once the config says what is published, they restore it on a page that has lost all of AMES.
  panel = await openCreate(url);
  await panel.click('Tighten the site’s config');
  await expect.poll(() => panel.attributes('data-widenings')).toEqual([]);
  expect(await exported(panel)).toMatchObject({ policy: '1/1/0/0', sitePolicy: '0/0/0/0' });
  session.host({ '/story': PLAIN.replace('</h2>', '</h2><div>New</div>') });
  await deploy(await openCreate(url));
  expect(tabPolicies()).toEqual(tightened);

  // Deleting a rule removes nothing until that is confirmed.
  panel = await openCreate(url);
  await panel.click('Main content and zones');
  await panel.click('Delete the entry for comments');
  await expectText(panel, '[data-widenings]').toContain('comments zone');
  await deploy(panel);
  expect(tabPolicies()).toEqual(tightened);
  await panel.click('Permit more, as listed here');
  await deploy(panel);
  expect(tabPolicies()[2]).toBe('1/1/0/0 1/1/0/0 1/1/0/0 1/1/0/0 1/1/0/0 0/1/0/0 0/1/0/0');
});

test('choices apply across the site, but for a page’s exceptions, and travel as a file', async () => {
  const url = session.host({ '/story': PLAIN, '/caf%C3%A9': PLAIN }, 'whole.test');
  let panel = await openCreate(url);
  await panel.click('Search (index)');
  await panel.click('Only this page');
  await panel.click('Answers (ephemeral)');
  await expectText(panel, '[data-output="Head tags"]').toContain('1/1/0/0');

  panel = await openCreate(url.replace('story', 'café'));
  expect(await panel.text('[data-output="Head tags"]')).toContain('1/0/0/0');
  expect((await panel.download('Download café.ax.md')).name).toBe('café.ax.md');
  const rules = await exported(panel);
  expect(rules).toMatchObject({ policy: '1/0/0/0', pages: [{ match: '/story', policy: '1/1/0/0' }] });

  await importFile(panel, { ...rules, zones: [{ select: 'aside', policy: 'no' }] });
  await expectText(panel).toContain('zones[0].policy must be');
  const imported = { ...rules, policy: '0/1/0/0', rules: { 'left-out': 'off' } };
  await importFile(panel, imported);
  await expectText(panel, '[data-output="Head tags"]').toContain('0/1/0/0');
  expect(await exported(panel)).toEqual(imported);
  await panel.click('Undo');
  expect(await exported(panel)).toEqual(rules);
});

test('text that style sheets hide is proposed for omission, and is not published unasked', async () => {
  const style = '.note, .pane, .katex-mathml, details:not([open]) p { display: none } .ghost { visibility: hidden }';
  const body = `<article><p>Owls hunt at dusk. <span class="note">Secret one</span></p><p class="note">Secret two</p>
<div class="ghost">Secret three<p style="visibility: visible">Kept inside</p></div><h2 class="ghost">Secret four</h2>
<div role="tablist"><button role="tab" aria-controls="p">Tab</button></div>
<div role="tabpanel" id="p" class="pane">Kept panel <i class="note">Secret five</i></div>
<details><summary>More</summary><p>Kept details</p></details>
<span class="katex"><span class="katex-mathml"><math><mi>kept</mi></math></span></span></article>`;
  const url = session.host({ '/story': page({ head: [`<style>${style}</style>`], body }) }, 'hidden.test');
  const panel = await openCreate(url);
  await panel.click('Search (index)');
  await expectText(panel, '[data-doubts="hidden"]').not.toBe('');
  const words = async () => {
    await ready(panel);
    return (await panel.download('Download story.ax.md')).text.match(/Secret \w+|kept(?: \w+)?/gi);
  };
  const kept = ['Kept inside', 'Kept panel', 'Kept details', 'kept'];
  // No rule can leave out an element's own text and keep what is inside it.
  expect(await panel.text('[data-doubts="hidden"]')).toMatch(/1 part .*<div> line \d+ · Secret three/s);
  expect(await words()).toEqual(['Secret three', ...kept]);
  await panel.click('See 2 proposed selectors');
  await panel.click('[data-proposal*="h2"] input');
  expect(await words()).toContain('Secret four');
  await panel.click('Leave it out across the site');
  expect((await exported(panel)).omit).toEqual(['.note']);
});

test('hidden images and skipped content are proposed, and what scripts changed is listed', async () => {
  const style = '.ad, .gone, .changed { display: none } .skipped, .inline { content-visibility: hidden }';
  const body = `<article><p>Owls <span class="inline">Kept inline</span><img src="/a.png" alt="Kept image"></p>
<div class="ad"><img src="/b.png" alt="Secret image"></div><div class="skipped"><p>Secret skipped</p></div>
<p class="gone">Removed words</p><p class="changed">Rewritten words</p></article>
<script>document.querySelector('.gone').remove(); document.querySelector('.changed').textContent = 'New'; document.title = 'New'</script>`;
  const url = session.host({ '/story': page({ head: [`<style>${style}</style>`], body }) }, 'scripted.test');
  const panel = await openCreate(url);
  await panel.click('Search (index)');
  await ready(panel);
  const { text } = await panel.download('Download story.ax.md');
  expect(text.match(/(?:Secret|Kept) \w+/g)).toEqual(['Kept inline', 'Kept image']);
  expect(await panel.text('[data-doubts="unchecked"]')).toMatch(/^2 parts.*Removed words.*Rewritten words/s);
  await importFile(panel, { ...(await exported(panel)), omit: ['.gone', '.changed'] });
  await expect.poll(() => panel.attributes('data-doubts')).toEqual([]);
});

test('rules started from a deployed page are not exported until they are imported or confirmed', async () => {
  const html = PLAIN.replace('</head>', '<meta name="ames-policy" content="1/1/1/1"></head>');
  const url = session.host({ '/story': html, '/other': PLAIN }, 'deployed.test');
  async function expectWithheld(panel) {
    await expect.poll(() => panel.attributes('data-started-from')).toEqual([url]);
    await ready(panel);
    const outputs = await panel.attributes('data-output');
    expect(outputs).toContain('Head tags');
    expect(outputs).not.toContain('ames.config.json');
  }
  let panel = await openCreate(url);
  await panel.fill('Publisher’s name', 'News');
  await expectWithheld(panel);
  await expectWithheld(await openCreate(url.replace('story', 'other')));

  panel = await openCreate(url);
  const own = { site: new URL(url).origin, publisher: 'News', policy: '1/0/0/0' };
  await importFile(panel, own);
  await expect.poll(() => panel.attributes('data-started-from')).toEqual([]);
  expect(await exported(panel)).toEqual(own);
  await panel.click('Start again');
  await expectWithheld(panel);
  await panel.click('Every page should permit this');
  await ready(panel);
  expect(await exported(await openCreate(url))).toMatchObject({ policy: '1/1/1/1' });
});

test('the pause for typing is not paid on opening', async () => {
  const panel = await session.browser.openPanel(session.host({ '/story': PLAIN }, 'quick.test'), 'tools');
  await panel.evaluate(() => {
    const original = window.setTimeout;
    window.held = [];
    // Any pause lasts until the test ends it.
    window.setTimeout = (task, delay) => (delay ? window.held.push(task) : original(task));
  });
  await panel.click('Create');
  await ready(panel);
  await panel.fill('Publisher’s name', 'Evening News');
  await expect.poll(() => panel.attributes('data-ready')).toEqual(['false']);
  await panel.evaluate(() => {
    for (const task of window.held) task();
  });
  await expectText(panel, READY).toContain('Evening News');
});

test('a draft of the released version becomes an exception, and the site’s other drafts are named', async () => {
  const url = session.host({ '/story': PLAIN }, 'old.test');
  const draft = {
    page: { custom: false, tuple: '1/1/0/0', terms: '' },
    zones: { 'aside.|Letters from readers|1': { name: 'letters', override: '0/0/0/0', content: false } },
  };
  const others = [`draft:${url}-two`, 'draft:https://elsewhere.test/'];
  const drafts = Object.fromEntries([`draft:${url}`, ...others].map((key) => [key, draft]));
  await session.browser.withTab(`api.storage.local.set(${JSON.stringify(drafts)})`);
  const panel = await openCreate(url);
  const pages = [
    { match: '/story', policy: '1/1/0/0', zones: [{ select: 'aside', name: 'letters', policy: '0/0/0/0' }] },
  ];
  expect(await exported(panel)).toMatchObject({ pages });
  expect(await panel.text('[data-drafted]')).toBe('/story-two');
  const { siteRules, ...rest } = await stored();
  expect(siteRules[new URL('/', url).href].pages).toEqual(pages);
  expect(Object.keys(rest).filter((key) => key.startsWith('draft:'))).toEqual(expect.arrayContaining(others));
  expect(rest).not.toHaveProperty([`draft:${url}`]);
});

test('the fixes for the demo’s /mistakes/scripts end clean, and Regenerate leads to the file', async () => {
  // A site of its own: Create keeps the config that other tests gave theirs.
  const host = (files) => session.host(files, 'scripts.test');
  const { origin } = new URL(host({}));
  const { files, path } = demoPages(origin).find((entry) => entry.path === '/mistakes/scripts');
  const [html, markdown] = [path, `${path}.ax.md`].map((file) => files[file].replaceAll(path, '/story'));
  const open = async (served, translation) => {
    await session.browser.closeViews();
    const url = host({ '/story': served, '/story.ax.md': translation, '/rewrite.js': REWRITE });
    return session.browser.openPanel(url, 'findings');
  };
  let panel = await open(html, markdown);
  await expectText(panel, '[data-rule="scripts-change-policy"] ins').toBe('content="1/0/0/0"');

  const fixed = html.replace('content="1/1/0/0"', 'content="1/0/0/0"');
  panel = await open(fixed, markdown);
  const isInView = () =>
    panel.evaluate(() => {
      const top = document.querySelector('[data-output=".ax.md"]')?.getBoundingClientRect().top;
      return top > 0 && top < innerHeight - 100;
    });
  for (const _visit of ['first', 'again']) {
    await panel.click('Findings');
    await panel.click('Regenerate the .ax.md');
    await expect.poll(isInView).toBe(true);
    await ready(panel);
    await panel.evaluate(() => document.querySelector('[role="tabpanel"]:not([hidden])').scrollTo(0, 0));
    expect(await isInView()).toBe(false);
  }
  const { text } = await panel.download('Download story.ax.md');
  expect(text).toContain('dynamic_dom: true');

  panel = await open(fixed, text);
  // Both are notes.
  await expect.poll(() => panel.attributes('data-rule')).toEqual(['site-absent', 'scripts-change-containers']);
});

test('Start again can be undone after a double click, a reload and further changes', async () => {
  const url = session.host({ '/story': PLAIN }, 'undo.test');
  const own = { site: new URL(url).origin, publisher: 'Ours', policy: '0/0/0/0', omit: ['nav'], sitePolicy: '0/0/0/0' };
  const expectPublisher = () => expect.poll(async () => (await stored()).siteRules?.[`${own.site}/`]?.publisher);
  let panel = await openCreate(url);
  await importFile(panel, own);
  await expectPublisher().toBe('Ours');
  await panel.click('Start again');
  await expectPublisher().toBe('undo.test');
  await expectText(panel, '[role="status"]').toContain('started again');
  // The second half of a double click, wherever it lands, and then a slower second click.
  await panel.evaluate(() => {
    for (const button of document.querySelectorAll('button'))
      if (/^(Undo|Start again)$/.test(button.innerText))
        button.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 2 }));
  });
  await panel.click('Start again');

  panel = await openCreate(url);
  await expectPublisher().toBe('undo.test');
  await panel.click('Undo');
  await expectPublisher().toBe('Ours');
  expect(await exported(await openCreate(url))).toEqual(own);

  panel = await openCreate(url);
  await panel.click('Start again');
  await expectPublisher().toBe('undo.test');
  await panel.fill('Publisher’s name', 'Later');
  await expectPublisher().toBe('Later');
  panel = await openCreate(url);
  await panel.click('Restore the earlier config');
  await expectPublisher().toBe('Ours');
  await panel.click('Undo');
  await expectPublisher().toBe('Later');
});

test('an exception that holds only with a query says so', async () => {
  const panel = await openCreate(`${session.host({ '/story': PLAIN }, 'query.test')}?tab=2&ref=home`);
  await panel.click('Only this page');
  await expectText(panel, READY).toContain('only at the address with ?tab=2, and');
});

test('a template gets tags that name no page, and that permit no more than the comments do', async () => {
  const url = session.host({ '/story': PLAIN }, 'template.test');
  const panel = await openCreate(url);
  const take = async (name) => {
    await ready(panel);
    return (await panel.download(`Download ${name}`)).text;
  };
  for (const use of ['Search (index)', 'Answers (ephemeral)']) await panel.click(use);
  await panel.click('Only a template to edit?');
  await expectText(panel, '[data-template]').toContain('content="1/1/0/0"');
  await expectText(panel, '[data-template]').toContain('leaves out zones, exceptions, the .ax.md');
  await expectText(panel, READY).toContain('createHandler');

  await panel.click('Main content and zones');
  await panel.click('Permit less for readers’ comments (1/0/0/0)');
  await expectText(panel, '[data-zone-entry="comments"]').toContain('It matches 1 element on this page');
  await expectText(panel, '[data-template]').toContain('these tags say 1/0/0/0 for every page');
  expect(await take('story.ax.md')).toContain('Letters from readers');
  await panel.click('What to publish');
  await panel.fill('[name="publish"]', 'content');
  await expectText(panel, '[data-output=".ax.md"]').not.toContain('Letters from readers');
  expect(await take('story.ax.md')).toContain('They hunt at');
  expect(await exported(panel)).toMatchObject({ publish: 'content', zones: [{ policy: '1/0/0/0' }] });

  const tags = await take('ames-template.html');
  expect(tags).not.toMatch(/story|alternate/);
  const files = { '/other': PLAIN.replace('</head>', `${tags}</head>`), [SITE_PATH]: await take('ames-ai.txt') };
  session.host(files, 'template.test');
  await session.browser.closeViews();
  await expectVerdict(await session.browser.inspect(new URL('/other', url).href), '1/0/0/0');
});
