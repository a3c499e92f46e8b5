import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ames, amesJson, builtSite, CONFIG, post } from '../support/command';
import { exchange, linkedPage, ORIGIN, site } from '../support/fixtures';
import { inspectFiles } from '../support/inspect';
import { serve } from '../support/server';

const typed = (body, type) => ({ body, headers: type ? { 'content-type': type } : {} });
const valid = { page: linkedPage(), site: site(), exchange: exchange() };
const findingsOf = async (files) => (await inspectFiles({ ...valid, ...files })).findings;
const listOf = async (files) => (await findingsOf(files)).map(({ severity, rule }) => `${severity} ${rule}`);

test.each([
  ['application/octet-stream', 'News', ['warning exchange-type']],
  ['text/html; charset=utf-8', 'News', ['warning exchange-type']],
  ['Text/Markdown', 'News', []],
  ['text/markdown', 'Société', ['note exchange-type']],
  ['text/markdown; charset=iso-8859-1', 'Société', ['error exchange-charset']],
  ['text/plain; charset="UTF-8"', 'Société', []],
  [null, 'Société', []],
])('a .ax.md served as %s, by %s', async (type, name, found) => {
  const files = { exchange: typed(exchange().replace('News', name), type) };
  expect((await listOf(files)).filter((one) => one.includes(' exchange-'))).toEqual(found);
});

test.each([
  ['application/octet-stream', 'News', ['warning site-type']],
  ['text/plain', 'News', []],
  ['text/plain', 'Société', ['note site-type']],
  ['text/plain; charset=iso-8859-1', 'Société', ['warning site-type']],
  ['text/plain; charset=utf-8', 'Société', []],
])('a site file served as %s, by %s', async (type, Publisher, found) => {
  const files = { site: typed(site({ Publisher }), type) };
  expect((await listOf(files)).filter((one) => one.includes(' site-'))).toEqual(found);
});

test('a .ax.md that is checked alone has its type judged', async () => {
  const server = await serve({ '/story.ax.md': typed(exchange(), 'application/octet-stream') });
  onTestFinished(server.close);
  expect((await amesJson('check', server.url('/story.ax.md'), '--site', ORIGIN)).faults).toContain('exchange-type');
});

test.each([
  ['Disallow: /*.md$', ['warning exchange-barred']],
  ['Disallow: /*.md$\nAllow: /*.ax.md$', []],
  ['Disallow: /story', ['note permitted-but-blocked']],
])('robots.txt with %j', async (lines, found) => {
  expect(await listOf({ '/robots.txt': `User-agent: *\n${lines}` })).toEqual(found);
});

test('one Disallow is one note, over pages that permit different uses', async () => {
  const files = { 'index.html': post(), 'old/a.html': post(), 'old/b.html': post() };
  const rules = { ...CONFIG, policy: '1/1/1/1', pages: [{ match: '/old/b.html', policy: '1/1/0/0' }] };
  const built = builtSite({ ...files, 'robots.txt': 'User-agent: *\nDisallow: /old/' }, rules);
  await built.build();
  const { findings } = await built.check();
  expect(findings).toMatchObject([{ rule: 'text-held-back', severity: 'note', pageCount: 2 }]);
});

test.each([
  [404, 'dropped'],
  [403, 'starts with a dot'],
])('a site file that answers %i has its likely cause named', async (status, cause) => {
  expect(await findingsOf({ site: { status } })).toMatchObject([{ fix: expect.stringContaining(cause) }]);
});

test('a base path earns no warning that cannot be cleared', async () => {
  const built = builtSite(undefined, { ...CONFIG, site: `${ORIGIN}/docs/` });
  const { findings } = await built.build();
  expect(findings.filter(({ rule }) => rule === 'hosting')).toMatchObject([{ severity: 'note' }]);
});

test('an annotation has its path from the repository’s root, in its text too', async () => {
  const built = builtSite({ 'index.html': post('<div data-ames="A b">A</div>') });
  for (const folder of ['.git', 'web']) mkdirSync(join(built.home, folder));
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(join(built.home, 'web'));
  onTestFinished(() => cwd.mockRestore());
  const { stdout } = await ames('check', built.dir, '--site', ORIGIN, '--format', 'github');
  expect(stdout).toMatch(
    /^::\w+ file=public\/index\.html,line=(\d+),col=(\d+),title=.*?::public\/index\.html:\1:\2: /m,
  );
});

test('the recipes’ noindex on a .ax.md does not keep its text from an agent', async () => {
  const server = await serve({ '/story': linkedPage() });
  onTestFinished(server.close);
  const url = server.url('/story');
  server.files['/story.ax.md'] = { body: exchange({ url }), headers: { 'x-robots-tag': 'noindex' } };
  for (const address of [url, `${url}.ax.md`])
    expect(await ames('read', address, '--use', 'search')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Owls hunt'),
    });
});
