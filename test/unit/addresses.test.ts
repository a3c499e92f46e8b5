import { expect, onTestFinished, test } from 'vitest';
import { ames, amesJson, builtSite, CONFIG } from '../support/command';
import { ORIGIN, page } from '../support/fixtures';
import { serve } from '../support/server';

const RULES = { ...CONFIG, content: undefined, zones: undefined };
const plain = (...head) =>
  page({ head, body: '<main><p>Owls hunt at dusk. <a href="#top">Top</a> <a href="/">Home</a></p></main>' });
const canonical = (path) => `<link rel="canonical" href="${ORIGIN}${path}">`;
const sitemap = (...paths) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>${ORIGIN}${path}</loc></url>`).join('')}</urlset>`;

const SPELLINGS = [
  ['a.html', '/a.html', '/a', 'a.ax.md'],
  ['a.html', '/a', '/a', 'a.ax.md'],
  ['a.html', '/a', '/a.html', 'a.ax.md'],
  ['a/index.html', '/a', '/a', 'a/index.ax.md'],
  ['a/index.html', '/a/', '/a', 'a/index.ax.md'],
];

test.each(
  SPELLINGS.flatMap((row) => [
    [...row, false],
    [...row, true],
  ]),
)(
  '%s, listed as %s and served at %s, is right in the folder and on its host (%#)',
  async (file, listed, served, exchange, isLinked) => {
    const html = isLinked ? plain(canonical(listed)) : plain();
    const site = builtSite({ 'index.html': plain(), [file]: html, 'sitemap.xml': sitemap('/', listed) }, RULES);
    expect((await site.build()).faults).toEqual([]);
    expect(site.read(exchange)).toContain(`canonical_url: "${ORIGIN}${listed}"`);
    expect((await site.check()).faults).toEqual([]);

    const files = Object.fromEntries(Object.keys(site.snapshot()).map((path) => [`/${path}`, site.read(path)]));
    const moved = { status: 308, headers: { location: served } };
    const server = await serve({ ...files, '/': files['/index.html'], [listed]: moved, [served]: site.read(file) });
    onTestFinished(server.close);
    expect(await amesJson('check', server.url('/'), '--crawl', '--config', site.config)).toMatchObject({
      pages: 2,
      faults: [],
    });
  },
);

test('with no folder given, the config’s is used', async () => {
  const site = builtSite({ 'index.html': plain() }, RULES);
  expect(await ames('build', '--config', site.config)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"folder"'),
  });
  site.setConfig({ folder: 'public' });
  for (const command of ['build', 'check']) expect((await ames(command, '--config', site.config)).code).toBe(0);
  expect(site.read('index.html')).toContain('ames-policy');
});

test('a config that leaves out the base path is refused, and with it the site has no warning', async () => {
  const site = builtSite(
    { 'index.html': plain(canonical('/docs/')), 'a.html': plain(canonical('/docs/a.html')) },
    RULES,
  );
  const before = site.snapshot();
  expect(await ames('build', site.dir, '--config', site.config)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`"${ORIGIN}/docs"`),
  });
  expect(site.snapshot()).toEqual(before);
  site.setConfig({ site: `${ORIGIN}/docs` });
  expect([(await site.build()).faults, (await site.check()).faults]).toEqual([[], []]);
});

test('an empty tag page and one deliberate Disallow make no noise', async () => {
  const tags = page({ head: [], body: '<nav><a href="/">The home page</a></nav><main><h1>Tags</h1></main>' });
  const files = {
    'index.html': plain(),
    'tags/index.html': tags,
    'a.html': plain(),
    'robots.txt': 'User-agent: *\nDisallow: /a.html',
  };
  const site = builtSite(files, RULES);
  await site.build();
  const { faults, findings } = await site.check();
  expect([faults, findings.filter(({ file }) => file.includes('a.html') || file.includes('robots')).length]).toEqual([
    [],
    1,
  ]);
});

test('a build takes the main content that most of the site has', async () => {
  const doc = (extra) =>
    page({
      head: [],
      body: `<div class="navheader">Up</div><div class="doc"><p>About this command, in some words.</p>${extra}</div>`,
    });
  const long = `<div class="options">${'An option, explained. '.repeat(50)}</div>`;
  const site = builtSite({ 'index.html': doc(''), 'a.html': doc(''), 'b.html': doc(''), 'c.html': doc(long) }, RULES);
  await site.build();
  expect(site.read('c.html')).toContain('<div data-ames="content" class="doc">');
});

test.each([
  [undefined, false],
  ['public', true],
])(
  'over HTTP, with the folder %s, a fix names a build: %s, but never for the site file',
  async (folder, namesBuild) => {
    const site = builtSite({}, { ...RULES, folder });
    const server = await serve({ '/': plain() });
    onTestFinished(server.close);
    const { findings } = await amesJson('check', server.url('/'), '--config', site.config);
    expect(findings.some(({ fix }) => fix.includes('ames build'))).toBe(namesBuild);
    const missing = findings.find(({ rule, file }) => rule === 'file-missing' && file.endsWith('ames-ai.txt'));
    expect(missing.fix).toMatch(/^If your built folder has it, the upload probably dropped/);
  },
);

test('a site that was generated for another host is warned of', async () => {
  const site = builtSite({ 'index.html': plain(canonical('/')) }, { ...RULES, site: 'https://new.example' });
  expect((await site.build()).findings).toContainEqual(
    expect.objectContaining({ severity: 'warning', message: expect.stringContaining(ORIGIN) }),
  );
});

test('a date under an article’s title is its lastmod, and an index of posts is optional', async () => {
  const post = page({
    head: [],
    body: '<article><h1>Owls</h1> <time datetime="2025-01-02">Then</time><p>Owls hunt.</p><a href="/posts/">All</a></article>',
  });
  const site = builtSite({ 'index.html': post, 'posts/index.html': plain() }, RULES);
  await site.build();
  expect(site.read('sitemap.xml')).toContain('<lastmod>2025-01-02');
  expect(site.read('llms.txt')).toMatch(/## Optional\s+- .*posts\/index\.ax\.md/);
});
