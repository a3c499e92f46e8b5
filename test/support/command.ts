import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from '../../lib/cli/program';
import { ORIGIN, page } from './fixtures';

export const CONFIG = {
  site: ORIGIN,
  publisher: 'News',
  policy: '1/1/0/0',
  sitePolicy: '1/0/0/0',
  content: '.post',
  zones: [{ select: '#talk', name: 'comments', policy: '1/0/0/0' }],
};

export const comment = (text) => `<article><div>${text}</div></article>`;

export const post = (comments = comment('First!'), text = 'Owls hunt at dusk, over the far fields.') =>
  page({
    head: [],
    body: `<nav><a href="/">Home</a> <a href="/owls/">Owls</a></nav>\n<div class="post"><p>${text}</p><span class="share">Share</span></div>\n<section id="talk">${comments}</section>`,
  });

/** Runs `ames` in this process. */
export async function ames(...args) {
  const output = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => void Object.assign(output, { [name]: output[name] + text }) });
  const code = await run(args, { stdout: stream('stdout'), stderr: stream('stderr') });
  return { code, ...output };
}

export async function amesJson(...args) {
  const { code, stdout, stderr } = await ames(...args, '--format', 'json');
  if (!stdout) throw new Error(stderr);
  const result = JSON.parse(stdout);
  const faults = result.findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
  return { code, ...result, faults: [...new Set(faults)].sort() };
}

/** A built site in a temporary folder, with its rules beside it. */
export function builtSite(files = { 'index.html': post(), 'owls/index.html': post() }, rules = CONFIG) {
  const home = mkdtempSync(join(tmpdir(), 'ames-site-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const dir = join(home, 'public');
  const config = join(home, 'ames.config.json');
  const site = {
    home,
    dir,
    config,
    write(path, content) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
    },
    read: (path, encoding = 'utf8') => readFileSync(join(dir, path), encoding),
    remove: (path) => rmSync(join(dir, path)),
    edit(path, before, after) {
      const edited = site.read(path).replace(before, after);
      if (edited === site.read(path)) throw new Error(`${path} does not have ${before}`);
      site.write(path, edited);
    },
    setConfig: (changes) => writeFileSync(config, JSON.stringify({ ...rules, ...changes })),
    snapshot: () =>
      Object.fromEntries(
        readdirSync(dir, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name).slice(dir.length + 1))
          .map((path) => [path, site.read(path, 'latin1')]),
      ),
    build: (...args) => amesJson('build', dir, '--config', config, ...args),
    check: (...args) => amesJson('check', dir, '--config', config, ...args),
  };
  mkdirSync(dir);
  site.setConfig({});
  for (const [path, content] of Object.entries(files)) site.write(path, content);
  return site;
}
