import { proxy } from 'comlink';
import { download, type GetFile } from '../../engine/gather/download';
import { type Sighting, siteFileCache, stagingHosts } from '../storage/items';
import type { Inspecting } from '../worker/inspecting';

const LIFETIME_MS: Record<Sighting, number> = { seen: 3_600_000, 'not-seen': 3_600_000, unknown: 60_000 };
const MAX_SITES = 200;

async function look(engine: Inspecting, origin: string, hosts: Record<string, string>): Promise<Sighting> {
  const getFile: GetFile = (url, kind) => download(fetch, url, kind);
  const state = await engine.siteFileState(
    proxy(getFile),
    origin,
    hosts[origin] ? { origin, host: hosts[origin] } : null,
  );
  return state === 'unknown' ? state : state === 'valid' ? 'seen' : 'not-seen';
}

/** Whether a site has a valid site file. A private window neither reads what is stored nor adds to it. */
export async function sightSiteFile(engine: Inspecting, origin: string, isPrivate: boolean): Promise<Sighting> {
  if (isPrivate) return look(engine, origin, {});
  // One at a time for each site, so that ten tabs opened together make one request.
  return navigator.locks.request(`site file ${origin}`, async () => {
    const cached = (await siteFileCache.getValue())[origin];
    const isFresh = cached !== undefined && cached.expires > Date.now();
    const sighting = isFresh ? cached.sighting : await look(engine, origin, await stagingHosts.getValue());
    const entry = isFresh ? cached : { sighting, expires: Date.now() + LIFETIME_MS[sighting] };
    await navigator.locks.request('site file cache', async () => {
      const entries = Object.entries({ ...(await siteFileCache.getValue()), [origin]: entry });
      const fresh = entries
        .filter(([, { expires }]) => expires > Date.now())
        .sort(([, a], [, b]) => b.expires - a.expires);
      await siteFileCache.setValue(Object.fromEntries(fresh.slice(0, MAX_SITES)));
    });
    return sighting;
  });
}
