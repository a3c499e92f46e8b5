import { type Browser, browser } from 'wxt/browser';
import { hostOf, parseUrl } from '../../engine/ames/urls';
import { EVERY_HOST, hasAccess, hostPattern, hostsOfSite, isPrivateContext, onAccessChange } from '../protocol/access';
import { ignoreSilence, onMessage } from '../protocol/messages';
import { autoBadgeHosts, type Sighting, setMember, siteFileCache } from '../storage/items';
import type { Inspecting } from '../worker/inspecting';
import { type Badge, setBadge } from './badge';
import { sightSiteFile } from './site-file-cache';

const SCRIPT_ID = 'auto-badge';
const DOT = '•';

const BADGES: Record<Sighting, Badge> = {
  seen: { text: DOT, colour: '#5b6472', title: 'a declaration was seen. Click to confirm what it permits.' },
  'not-seen': { text: '', colour: '#5b6472', title: 'no declaration was seen. Click to check.' },
  unknown: { text: '', colour: '#5b6472', title: 'the site file could not be read. Click to check.' },
};

/** The hosts that the badge is on for and that the browser allows. A site without access stays listed, and waits. */
async function watchedHosts(): Promise<string[]> {
  const wanted = [...new Set((await autoBadgeHosts.getValue()).flatMap(hostsOfSite))];
  const allowed = await Promise.all(wanted.map(hasAccess));
  return wanted.filter((_, index) => allowed[index]);
}

function isWatched(url: string | undefined, hosts: string[]): boolean {
  return url !== undefined && (hosts.includes(EVERY_HOST) || hosts.includes(hostOf(url)));
}

/** Never replaces the badge of a real inspection. */
async function setQuietBadge(tabId: number, badge: Badge | null): Promise<void> {
  const text = await browser.action.getBadgeText({ tabId }).catch(ignoreSilence);
  if (text === '' || text === DOT) await setBadge(tabId, badge);
}

async function register(hosts: string[]): Promise<void> {
  // Otherwise allowing all sites for some other reason would start it again everywhere.
  if ((await autoBadgeHosts.getValue()).includes(EVERY_HOST) && !(await hasAccess(EVERY_HOST)))
    await setMember(autoBadgeHosts, EVERY_HOST, false);
  await browser.scripting.unregisterContentScripts();
  if (hosts.length)
    await browser.scripting.registerContentScripts([
      { id: SCRIPT_ID, js: ['watch.js'], matches: hosts.map(hostPattern), runAt: 'document_idle' },
    ]);
  await siteFileCache.removeValue();
}

async function synchronise(): Promise<void> {
  const hosts = await watchedHosts();
  // Chrome's two backgrounds share one registration, but each sees only its own tabs.
  if (!isPrivateContext()) await register(hosts);
  for (const { id, url } of await browser.tabs.query({}))
    if (id !== undefined && !isWatched(url, hosts)) await setQuietBadge(id, null);
}

async function onPageSeen(
  engine: () => Inspecting,
  hasTag: boolean,
  { tab, url, frameId }: Browser.runtime.MessageSender,
): Promise<boolean> {
  const origin = parseUrl(url ?? '')?.origin;
  if (tab?.id === undefined || !origin || frameId !== 0 || !isWatched(url, await watchedHosts())) return false;
  const sighting = hasTag ? 'seen' : await sightSiteFile(engine(), origin, tab.incognito);
  const now = await browser.tabs.get(tab.id).catch(ignoreSilence);
  if (now?.url === tab.url) await setQuietBadge(tab.id, BADGES[sighting]);
  return true;
}

export function startAutoBadge(engine: () => Inspecting): void {
  const sync = (): void => void navigator.locks.request(SCRIPT_ID, synchronise);
  autoBadgeHosts.watch(sync);
  onAccessChange(sync);
  browser.runtime.onInstalled.addListener(sync);
  browser.runtime.onStartup.addListener(sync);
  onMessage('pageSeen', ({ data, sender }) => onPageSeen(engine, data === true, sender));
}
