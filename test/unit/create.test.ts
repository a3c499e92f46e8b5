import { expect, test } from 'vitest';
import { createFiles } from '../../lib/engine/write/files';
import { startDraft } from '../../lib/engine/write/start';
import { ARTICLE, exchange, linkedPage, meta, ORIGIN, PAGE, page, site, USAGE } from '../support/fixtures';

const servedAs = (sources, more = {}) => ({
  url: PAGE,
  staging: null,
  exchangeUrl: sources.exchange ? `${PAGE}.ax.md` : null,
  siteIsKnown: true,
  sources: { site: '', exchange: '', ...sources },
  ...more,
});
const choose = (tuple) => ({ custom: false, tuple, terms: '' });

function create(sources, edit = () => ({}), more = {}) {
  const served = servedAs(sources, more);
  const start = startDraft(served);
  return createFiles(served, { ...start.draft, publisher: 'News', ...edit(start) }, '2026-03-18');
}

test.each([
  ['nothing', { page: page({ head: [] }) }, '0/0/0/0'],
  ['the page’s tag', { page: page(), site: site() }, '1/1/0/0'],
  ['the site’s default', { page: page({ head: [] }), site: site() }, '1/0/0/0'],
  [
    'what a void tag meant, not the wider default',
    { page: page({ head: [USAGE, meta('1,0,0,0')] }), site: site({ Policy: '1/1/1/1' }) },
    '1/0/0/0',
  ],
])('a draft starts from %s', (_, sources, tuple) => expect(startDraft(servedAs(sources)).draft.page.tuple).toBe(tuple));

test.each([
  [
    'a paywalled page',
    page({ head: ['<script type="application/ld+json">[{"isAccessibleForFree":"False"}]</script>'] }),
    'manifest',
  ],
  ['a feed', page({ body: '<div role="feed"></div>' }), 'head'],
  ['an article', page(), 'translation'],
])('%s is offered: %s', (_, html, offer) => expect(startDraft(servedAs({ page: html })).draft.offer).toBe(offer));

test('the site’s default is not copied from the page’s, and an existing file is left alone', () => {
  expect(create({ page: page({ head: [USAGE, meta('1/1/1/1')] }) }).site.text).toContain('AMES-Policy: 0/0/0/0');
  expect(create({ page: page(), site: site() }).site).toBeNull();
  expect(create({ page: page() }, undefined, { siteIsKnown: false }).site).toBeNull();
});

test('an edited site file keeps its comments and other fields, and shows what changed', () => {
  const { site: file, findings } = create(
    {
      page: page(),
      site: `# Our notice\n\n${site({ Spec: null, Locale: 'en' })}AMES-Spec: https://openames.org/v0.9\n`,
    },
    () => ({ site: choose('1/1/0/0') }),
  );
  expect([file.changes.filter((line) => /^[-+]/.test(line)), findings]).toEqual([
    ['-AMES-Policy: 1/0/0/0', '+AMES-Policy: 1/1/0/0'],
    [],
  ]);
});

test('an override is repeated on each nested container, with its line', () => {
  const body = `${ARTICLE}\n<section id=talk>\n<div>One<div data-ames="Re Ply">Two</div>Three</div></section>`;
  const created = create({ page: page({ head: [], body }) }, ({ draft, zoneKeys }) => ({
    page: choose('1/1/0/0'),
    zones: { ...draft.zones, [zoneKeys[1]]: { name: 'comments', override: '0/0/0/0', content: false } },
  }));
  expect(created.edits.map(({ line, after }) => [line, after])).toEqual([
    [9, '<section data-ames="comments" data-ames-policy="0/0/0/0" id=talk>'],
    [10, '<div data-ames-policy="0/0/0/0">'],
    [10, '<div data-ames="re-ply" data-ames-policy="0/0/0/0">'],
  ]);
  expect([created.findings, created.exchange.omissions]).toEqual([[], 0]);
});

test('a wider override that was already there is not spread', () => {
  const { preview } = create({
    page: page({ body: `${ARTICLE}<aside data-ames-policy="1/0/1/1">Data<div>Prose</div></aside>` }),
  });
  expect(preview.zones.map(({ policy }) => policy)).toEqual(['1/1/0/0', '1/0/1/1', '1/0/0/0']);
});

test('regenerating keeps hand-written blocks with their comments, and shows what changed', () => {
  const more = `topic_signals:\n  # Chosen by the desk\n  core_topics: [owls, dusk]\nmedia:\n  - id: barn\n    url: ${ORIGIN}/barn.jpg\n    type: photo\n    alt_text: A barn owl`;
  const { exchange: file, findings } = create({
    page: linkedPage('<article><p>Owls hunt at dawn.</p><img src="/barn.jpg"></article>'),
    exchange: exchange({ more }),
  });
  for (const kept of [
    '  # Chosen by the desk\n  core_topics: [owls, dusk]',
    '  - id: barn',
    '![A barn owl](ames-media:barn)',
  ])
    expect(file.text).toContain(kept);
  expect(file.changes).toEqual(expect.arrayContaining(['-Owls hunt at dusk.', '+Owls hunt at dawn.']));
  expect(findings).toEqual([]);
});

test('the validator’s errors come back with the result', () => {
  const { findings } = create({
    page: linkedPage(),
    exchange: exchange({ more: 'visual_register:\n  colors: [teal]' }),
  });
  expect(findings.map(({ rule }) => rule)).toEqual(['manifest-field-value']);
});

test('on a staging origin the files name the production host', () => {
  const staging = { origin: 'http://localhost:3000', host: 'news.example' };
  const created = create({ page: page({ head: [] }) }, undefined, {
    url: 'http://localhost:3000/notes/owls.html?draft=1',
    staging,
  });
  expect([created.exchange.url, created.findings]).toEqual([`${ORIGIN}/notes/owls.ax.md`, []]);
  expect(JSON.stringify(created)).not.toMatch(/localhost|draft=1/);
});

test('a draft grants nothing that the served .ax.md reserves', () => {
  const body = '[//]: # (ames:zone article)\n[//]: # (ames:zone aside | 0/0/0/0)\nText';
  const { preview } = create({
    page: linkedPage(`${ARTICLE}<aside>Text</aside>`, '1/1/1/1'),
    exchange: exchange({ body }),
  });
  expect(preview.zones.map(({ policy }) => policy)).toEqual(['1/1/0/0', '0/0/0/0']);
});

test('a zone’s key stays with it when a like one is added before it', () => {
  const keysOf = (body) => startDraft(servedAs({ page: page({ body }) })).zoneKeys;
  const comments = '<section><div>Comments</div></section>';
  expect(keysOf(`<section><div>Promo</div></section>${comments}`).slice(2)).toEqual(keysOf(comments));
});

test('an edit to a long start tag is given whole', () => {
  const { edits } = create({
    page: page({ body: `<article data-ames="A" title="${'x'.repeat(900)}">Text</article>` }),
  });
  expect(edits.at(-1).after).toBe(`<article data-ames="a" title="${'x'.repeat(900)}">`);
});
