// Opens each saved page of a folder in both browsers: as it is, and again with AMES tags and our own translation.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { translate } from '../../lib';
import { launch } from '../support/browser';
import { link, meta, USAGE } from '../support/fixtures';
import { serve } from '../support/server';
import { waitFor } from '../support/view';

const folder = process.argv[2];
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
const server = await serve();
const url = server.url('/story', 'news.test');
// A saved page names other hosts, and may try to leave for them.
const headers = {
  'content-type': 'text/html',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; connect-src 'self'",
};
let failed = 0;

async function check(browser, label, verdict, exchangeState) {
  const popup = await browser.inspect(url);
  await waitFor(
    async () =>
      (await popup.attributes('data-verdict')).length &&
      !/checking|Reading/i.test(await popup.text('[data-layer], h2')),
    label,
  );
  // The tuple that is added here may well contradict a page's own `noindex`.
  const faults = await popup.evaluate(() =>
    [...document.querySelectorAll('[data-rule]:not(:has([aria-label="note"]), [data-rule="signal-contradicts"])')].map(
      ({ textContent }) => textContent,
    ),
  );
  const isRight =
    (await popup.attributes('data-verdict'))[0] === verdict &&
    (await popup.text('[data-layer="exchange"]')).endsWith(exchangeState);
  const problems = [...faults, ...browser.errors.splice(0), ...(isRight ? [] : [await popup.text()])];
  if (problems.length) console.log(`FAIL ${browser.name} ${label}\n  ${problems.join('\n  ')}`);
  failed += Math.sign(problems.length);
  await browser.closeViews();
}

for (const browserName of ['chromium', 'firefox']) {
  const browser = await launch(browserName);
  for (const name of names) {
    const bytes = readFileSync(join(folder, name));
    server.files['/story'] = { body: bytes, headers };
    await check(browser, name, 'none', 'none');
    const adopted = Buffer.from(
      bytes
        .toString('latin1')
        .replace(/<head\b[^>]*>|^(?![\s\S]*<head\b)/i, `$&${USAGE}${meta()}${link(`${url}.ax.md`)}`),
      'latin1',
    );
    const decode = (data) =>
      new TextDecoder(document.characterSet).decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
    const html = await browser.page.evaluate(decode, adopted.toString('base64'));
    Object.assign(server.files, {
      '/story': { body: adopted, headers },
      '/story.ax.md': translate(html, { url }).markdown,
    });
    await check(browser, `${name}, with AMES`, '1/1/0/0', 'agrees');
  }
  await browser.close();
}
server.close();
console.log(`pages: ${names.length * 4 - failed} passed, ${failed} failed`);
process.exitCode = failed || !names.length ? 1 : 0;
