import { type Browser, browser } from 'wxt/browser';
import { hostOf, parseUrl } from '../../engine/ames/urls';
import { EVERY_HOST, hasAccess, hostPattern, isPrivateContext } from '../protocol/access';
import { ignoreSilence, onMessage } from '../protocol/messages';
import { autoBadgeHosts, type Sighting, siteFileCache } from '../storage/items';
import type { Engine } from '../worker/engine';
import { type Badge, setBadge } from './badge';
import { sightSiteFile } from './site-file-cache';

const SCRIPT_ID = 'auto-badge';
const DOT = '•';

const BADGES: Record<Sighting, Badge> = {
  seen: { text: DOT, colour: '#5b6472', title: 'a declaration was seen. Click to confirm what it permits.' },
  'not-seen': { text: '', colour: '#5b6472', title: 'no declaration was seen. Click to check.' },
  unknown: { text: '', colour: '#5b6472', title: 'the site file could not be read. Click to check.' },
};

async function isWatched(url: string | undefined): Promise<boolean> {
  const hosts = await autoBadgeHosts.getValue();
  return url !== undefined && (hosts.includes(EVERY_HOST) || hosts.includes(hostOf(url)));
}

/** Never replaces the badge of a real inspection. */
async function setQuietBadge(tabId: number, badge: Badge | null): Promise<void> {
  const text = await browser.action.getBadgeText({ tabId }).catch(ignoreSilence);
  if (text === '' || text === DOT) await setBadge(tabId, badge);
}

/** Makes the registered script match what the user has turned on and the browser still allows. */
async function register(): Promise<void> {
  const wanted = await autoBadgeHosts.getValue();
  const allowed = await Promise.all(wanted.map(hasAccess));
  const hosts = wanted.filter((_, index) => allowed[index]);
  if (hosts.length < wanted.length) await autoBadgeHosts.setValue(hosts);
  await browser.scripting.unregisterContentScripts();
  if (hosts.length)
    await browser.scripting.registerContentScripts([
      { id: SCRIPT_ID, js: ['watch.js'], matches: hosts.map(hostPattern), runAt: 'document_idle' },
    ]);
  await siteFileCache.removeValue();
}

async function synchronise(): Promise<void> {
  // Chrome's two backgrounds share one registration, but each sees only its own tabs.
  if (!isPrivateContext()) await register();
  for (const { id, url } of await browser.tabs.query({}))
    if (id !== undefined && !(await isWatched(url))) await setQuietBadge(id, null);
}

async function onPageSeen(
  engine: Engine,
  hasTag: boolean,
  { tab, url, frameId }: Browser.runtime.MessageSender,
): Promise<boolean> {
  const origin = parseUrl(url ?? '')?.origin;
  if (tab?.id === undefined || !origin || frameId !== 0 || !(await isWatched(url))) return false;
  const sighting = hasTag ? 'seen' : await sightSiteFile(engine, origin, tab.incognito);
  const now = await browser.tabs.get(tab.id).catch(ignoreSilence);
  if (now?.url === tab.url) await setQuietBadge(tab.id, BADGES[sighting]);
  return true;
}

export function startAutoBadge(engine: Engine): void {
  const sync = (): void => void navigator.locks.request(SCRIPT_ID, synchronise);
  autoBadgeHosts.watch(sync);
  browser.permissions.onRemoved.addListener(sync);
  browser.runtime.onInstalled.addListener(sync);
  browser.runtime.onStartup.addListener(sync);
  onMessage('pageSeen', ({ data, sender }) => onPageSeen(engine, data === true, sender));
}
