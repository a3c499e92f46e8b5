// The least that a click can cost: wake the background, read the tab, fetch the three files, and show a word.
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BACKGROUND = `
const fetchAll = (urls) => Promise.all(urls.map(async (url) => (await (await fetch(url, { cache: 'no-store', credentials: 'omit' })).text()).length));
async function inspect() {
  const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
  const inTab = async (func, ...args) => (await chrome.scripting.executeScript({ target: { tabId }, func, args }))[0].result;
  const url = await inTab(() => location.href);
  const urls = [url, url + '.ax.md', new URL('/.well-known/ames-ai.txt', url).href];
  // Firefox's activeTab does not cover the background's requests.
  return 'document' in globalThis ? inTab(fetchAll, urls) : fetchAll(urls);
}
chrome.runtime.onMessage.addListener((_message, _sender, respond) => {
  inspect().then(respond);
  return true;
});`;

const POPUP = `chrome.runtime.sendMessage('inspect').then((sizes) => {
  document.body.textContent = sizes.every(Boolean) ? 'fetched' : 'failed';
  performance.mark('answer');
  performance.mark('verdict');
});`;

/** Gives its folder. It has our manifest, so that the browser treats it as it does us. */
export function buildEmptyExtension(browserName) {
  const build = mkdtempSync(join(tmpdir(), 'ames-empty-'));
  cpSync(`.output/${browserName === 'firefox' ? 'firefox' : 'chrome'}-mv3`, build, { recursive: true });
  const { background } = JSON.parse(readFileSync(join(build, 'manifest.json'), 'utf8'));
  writeFileSync(join(build, background.service_worker ?? background.scripts[0]), BACKGROUND);
  writeFileSync(join(build, 'popup.js'), POPUP);
  writeFileSync(join(build, 'popup.html'), '<!doctype html><body>Checking<script src="popup.js"></script>');
  return build;
}
