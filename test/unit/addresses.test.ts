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
