import { expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { engine } from '../../lib/extension/worker/engine';
import { ORIGIN, site } from '../support/fixtures';
import { fetchFrom } from '../support/inspect';

test('a private window neither reads nor fills the automatic badge’s cache', async () => {
  vi.stubGlobal('chrome', fakeBrowser);
  vi.stubGlobal('fetch', fetchFrom({ site: site() }));
  const cache = { siteFileCache: { [ORIGIN]: { sighting: 'not-seen', expires: Date.now() + 60_000 } } };
  await fakeBrowser.storage.session.set(structuredClone(cache));
  const { sightSiteFile } = await import('../../lib/extension/background/site-file-cache');
  expect(await sightSiteFile(engine, ORIGIN, true)).toBe('seen');
  expect(await fakeBrowser.storage.session.get(null)).toEqual(cache);
});
