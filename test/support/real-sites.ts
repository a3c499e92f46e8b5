import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../../lib/cli/program';

export const REAL_SITES = process.env.REAL_SITES ?? '../shared/sites';
export const hasRealSites = existsSync(REAL_SITES);

const ADDRESSES = { hexo: 'https://blog.acme.test', vitepress: 'https://vp.acme.test', next: 'https://next.test' };

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A generator's output, moved to `origin` and given AMES by `ames build`, as files for `serve`. */
export async function publishRealSite(name, origin, config) {
  const home = mkdtempSync(join(tmpdir(), 'ames-real-'));
  const dir = join(home, 'public');
  cpSync(join(REAL_SITES, name), dir, { recursive: true });
  for (const path of filesIn(dir).filter((file) => /\.(html|xml)$/.test(file))) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(ADDRESSES[name], origin));
  }
  const configFile = join(home, 'ames.config.json');
  writeFileSync(configFile, JSON.stringify({ site: origin, publisher: 'Acme', sitePolicy: '1/0/0/0', ...config }));
  const output = [];
  const stream = { write: (text) => output.push(text) };
  if (await run(['build', dir, '--config', configFile], { stdout: stream, stderr: stream })) {
    throw new Error(output.join(''));
  }
  const files = {};
  for (const file of filesIn(dir)) {
    const path = file.slice(dir.length);
    files[path] = readFileSync(file);
    files[path.replace(/(index)?\.html$/, '')] = files[path];
  }
  rmSync(home, { recursive: true });
  return files;
}
