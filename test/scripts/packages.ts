// Checks the packages that `npm run zip` has made, as a store and a user would get them.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import webExt from 'web-ext';
import { serveDemo } from '../demo/serve';
import { launch } from '../support/browser';
import { waitFor } from '../support/view';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const read = (kind) => readFileSync(`.output/${name}-${version}-${kind}.zip`);
const demo = await serveDemo();

for (const [kind, browserName] of [
  ['chrome', 'chromium'],
  ['firefox', 'firefox'],
]) {
  const files = unzipSync(read(kind));
  assert(files['page.js'].length < 30_000, 'The page script is over 30 kB.');
  const notices = strFromU8(files['licences.txt']);
  for (const library of ['react', 'parse5', 'micromark', 'yaml', 'zod', 'css-select', 'tailwindcss'])
    assert(notices.includes(`## ${library}\n`), `The licence of ${library} is missing.`);
  const build = mkdtempSync(join(tmpdir(), 'ames-package-'));
  for (const [path, bytes] of Object.entries(files).filter(([entry]) => !entry.endsWith('/'))) {
    mkdirSync(dirname(join(build, path)), { recursive: true });
    writeFileSync(join(build, path), bytes);
  }
  if (kind === 'firefox') {
    const { errors, warnings } = await webExt.cmd.lint(
      { sourceDir: build, output: 'none' },
      { shouldExitProgram: false },
    );
    assert.deepEqual(errors, []);
    console.log(
      `web-ext lint: no errors; warnings: ${warnings.map(({ code, file }) => `${code} in ${file}`).join(', ') || 'none'}`,
    );
  }
  const browser = await launch(browserName, { build });
  const popup = await browser.inspect(demo.url('/hedge'));
  await waitFor(async () => (await popup.text('[data-layer="exchange"]')).includes('agrees'), 'the verdict');
  await waitFor(async () => (await browser.overlay()).boxes.length, 'the zones');
  await browser.close();
  rmSync(build, { recursive: true });
  console.log(`The ${kind} package (${read(kind).length} bytes) inspects a page and draws its zones.`);
}

const sources = Object.keys(unzipSync(read('sources')));
for (const file of ['package-lock.json', 'wxt.config.ts', 'lib/index.ts', 'README.md'])
  assert(sources.includes(file), `The sources lack ${file}.`);
demo.close();
