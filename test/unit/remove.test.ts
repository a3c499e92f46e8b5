import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, gunzipSync, gzipSync } from 'node:zlib';
import { Command } from 'commander';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { addRemoveCommand } from '../../lib/cli/remove-command';
import { builtSite, CONFIG, post } from '../support/command';
import { ORIGIN } from '../support/fixtures';
import { FUZZ_TIMEOUT, seeded } from '../support/random';
import { hasRealSites, REAL_SITES } from '../support/real-sites';

const state = mkdtempSync(join(tmpdir(), 'ames-state-'));
vi.stubEnv('XDG_STATE_HOME', state);
const loseRecords = () => rmSync(state, { recursive: true, force: true });
afterAll(loseRecords);

async function remove(site, ...args) {
  const output = [];
  const program = new Command().exitOverride();
  addRemoveCommand(program, { write: (text) => output.push(text) > 0 });
  await program.parseAsync(['remove', site.dir, ...args], { from: 'user' });
  return output.join('');
}
const whole = (site) => ({ files: site.snapshot(), names: readdirSync(site.dir, { recursive: true }).sort() });
const CLEAN = /^Restored \d+ files? and deleted \d+ files?\.\n$/;

const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  saved: (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  latin: (text) => Buffer.from(text.replace('utf-8', 'windows-1252'), 'latin1'),
  little: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  big: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
const attributes = fc.constantFrom(
  '',
  '',
  ' data-ames="mine"',
  " data-ames-policy='1/1/1/1'",
  ' data-ames-policy="0/0/0/0"',
  '/',
);
const pages = fc
  .tuple(
    fc.subarray([
      '<meta name=ames-policy content=1/1/1/1>',
      '<link rel="automated-usage" href="https://openames.org/v0.9">',
      '<meta name="robots" content="noindex">',
      '<!-- <div data-ames="content"> -->',
    ]),
    attributes,
    attributes,
    fc.constantFrom(...Object.values(ENCODINGS)),
  )
  .map(([head, outer, inner, encode]) =>
    encode(
      `<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>Café</title>\n${head.join('\n')}</head>\n<body><a href="/a.html">A</a><div class="post"><p>Café owls hunt at dusk.</p></div><section${outer} id="talk"><div${inner}>Hello</div></section></body></html>`,
    ),
  );
const extras = fc.subarray([
  ['llms.txt', '# Mine\r\n\r\n- [A](/a.ax.md): mine\n- [B](/b)'],
  [
    'sitemap.xml',
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${ORIGIN}/</loc></url></urlset>`,
  ],
  ['.well-known/ames-ai.txt', '# Mine\r\nAMES-Policy: 1/1/1/1\r\nStray'],
  [
    'a.ax.md',
    '---\names_version: "0.9"\npermissions:\n  index: 1\n  ephemeral: 1\n  store: 1\n  train: 1\n---\nMy words\n',
  ],
  ['sw.js', `precache([{url:"index.html",revision:"${'0'.repeat(32)}"}])`],
]);
const builds = fc.tuple(
  fc.record({
    policy: fc.constantFrom('1/1/0/0', '1/1/1/1', '0/0/0/0'),
    zones: fc.constantFrom([], CONFIG.zones, [{ select: '#talk', name: 'talk', policy: '0/0/0/0' }]),
    pages: fc.constantFrom([], [{ match: '/a.html', publish: 'skip' }]),
  }),
  fc.subarray(['--widen', '--prune']),
);

test('any builds, then remove, give the folder as it was', { timeout: FUZZ_TIMEOUT }, async () => {
  let changed = 0;
  const property = fc.asyncProperty(
    pages,
    pages,
    extras,
    fc.array(builds, { minLength: 1, maxLength: 3 }),
    async (home, a, more, runs) => {
      const copies = { 'index.html.gz': gzipSync(home, { level: 1 }), 'a.html.br': brotliCompressSync(a) };
      const site = builtSite({ 'index.html': home, 'a.html': a, ...copies, ...Object.fromEntries(more) });
      const before = whole(site);
      for (const [config, flags] of runs) {
        site.setConfig(config);
        changed += (await site.build(...flags)).written.length;
      }
      await remove(site);
      expect(whole(site)).toEqual(before);
    },
  );
  await fc.assert(property, seeded(40));
  expect(changed).toBeGreaterThan(100);
});

test('a dry run lists the changes and makes none', async () => {
  const site = builtSite();
  await site.build();
  const built = whole(site);
  expect(await remove(site, '--dry-run')).toContain(`delete ${join(site.dir, 'index.ax.md')}`);
  expect(whole(site)).toEqual(built);
  expect(await remove(site)).toMatch(CLEAN);
  expect(await remove(site)).toBe('There is nothing to remove.\n');
});

test.each([false, true])('what a person writes after a build stays (built again: %s)', async (isRebuilt) => {
  const site = builtSite({ 'index.html': post(), 'index.html.gz': gzipSync(post()) });
  await site.build();
  const edit = ['</body>', '<div data-ames="mine">New</div></body>'];
  site.edit('index.html', ...edit);
  site.edit('index.ax.md', '\ncontent:', '\ntopic_signals: [owls]\n\ncontent:');
  if (isRebuilt) await site.build();
  await remove(site);
  expect(site.read('index.html')).toBe(post().replace(...edit));
  expect(gunzipSync(site.read('index.html.gz', null)).toString()).toBe(site.read('index.html'));
  expect(site.read('index.ax.md')).toContain('topic_signals');
  expect(site.read('index.ax.md')).not.toContain('Owls hunt');
});

test.each([false, true])('copies compressed after a build follow their files (built again: %s)', async (isRebuilt) => {
  const home = post().replace('</body>', '<a href="/a.html">A</a></body>');
  const site = builtSite({ 'index.html': home, 'a.html': post() });
  await site.build();
  for (const name of ['index.html', 'index.ax.md', 'a.ax.md', 'llms.txt'])
    writeFileSync(join(site.dir, `${name}.gz`), gzipSync(site.read(name)));
  site.remove('a.html');
  site.edit('index.html', 'dusk', 'dawn');
  if (isRebuilt) await site.build();
  await remove(site);
  expect(whole(site).names).toEqual(['index.html', 'index.html.gz']);
  expect(gunzipSync(site.read('index.html.gz', null)).toString()).toBe(home.replace('dusk', 'dawn'));
});

test('neither text that was taken out nor a wider mode comes back with a compressed copy', async () => {
  const site = builtSite({ 'index.html': post(), 'index.html.gz': gzipSync(post()) });
  await site.build();
  site.edit('index.html', 'dusk', 'dawn');
  chmodSync(join(site.dir, 'index.html.gz'), 0o600);
  site.setConfig({ policy: '1/0/0/0' });
  await site.build();
  await remove(site);
  expect(gunzipSync(site.read('index.html.gz', null)).toString()).toBe(post().replace('dusk', 'dawn'));
  expect(statSync(join(site.dir, 'index.html.gz')).mode & 0o777).toBe(0o600);
});

test('an edited page whose own tag was written over is left, and named', async () => {
  const site = builtSite({ 'index.html': post().replace('</head>', '<meta name=ames-policy content=1/1/1/1></head>') });
  await site.build();
  site.edit('index.html', 'dusk', 'dawn');
  const edited = site.read('index.html');
  expect(await remove(site)).toMatch(/changed after a build.*\n.*index\.html/);
  expect(site.read('index.html')).toBe(edited);
});

test('a folder that was never built keeps tags that are spelled as ours', async () => {
  const built = builtSite();
  await built.build();
  const site = builtSite({ 'index.html': built.read('index.html') });
  expect(await remove(site)).toMatch(/still have AMES.*nothing to remove/s);
  expect(site.read('index.html')).toBe(built.read('index.html'));
});

test.each([false, true])('a folder that 0.2.0 built is told by its spelling (built again: %s)', async (isRebuilt) => {
  const { config, files } = JSON.parse(readFileSync('test/stored/folder-0.2.0.json', 'utf8'));
  const site = builtSite(files, config);
  if (isRebuilt) await site.build();
  expect(await remove(site)).toContain('no record');
  const left = Object.entries(site.snapshot()).filter(([, text]) => /ames|\.ax\.md/i.test(text));
  expect(left).toEqual([]);
  expect(existsSync(join(site.dir, '.well-known'))).toBe(false);
});

const ADDRESSES = { hexo: 'blog.acme.test', vitepress: 'vp.acme.test', next: 'next.test', starlight: 'star.test' };
test.runIf(hasRealSites).each(Object.entries(ADDRESSES))(
  '%s comes back, with a record or none',
  { timeout: 120_000 },
  async (name, host) => {
    const site = builtSite(
      {},
      { site: `https://${host}`, publisher: 'Acme', policy: '1/1/0/0', sitePolicy: '1/0/0/0' },
    );
    cpSync(join(REAL_SITES, name), site.dir, { recursive: true });
    const before = whole(site);
    await site.build();
    expect(await remove(site)).toMatch(CLEAN);
    expect(whole(site)).toEqual(before);
    await site.build();
    loseRecords();
    expect(await remove(site)).toContain('no record');
    expect(whole(site)).toEqual(before);
  },
);
