import { browser } from 'wxt/browser';
import { hostOf, wwwTwin } from '../../engine/ames/urls';

export const EVERY_HOST = '*';

export const hostPattern = (host: string): string => `*://${host}/*`;

export function hasAccess(host: string): Promise<boolean> {
  return browser.permissions.contains({ origins: [hostPattern(host)] }).catch(() => false);
}

/** Call it in a click handler, before any `await`. */
export function requestAccess(hosts: string[]): Promise<boolean> {
  return browser.permissions.request({ origins: hosts.map(hostPattern) }).catch(() => false);
}

const hostOfPattern = (pattern: string): string => pattern.split('/')[2] ?? EVERY_HOST;

async function allowedPatterns(): Promise<string[]> {
  return (await browser.permissions.getAll()).origins ?? [];
}

/** Every host that the browser has allowed, whether we asked for it or the user chose it in the browser's settings. */
export async function allowedHosts(): Promise<string[]> {
  return [...new Set((await allowedPatterns()).map(hostOfPattern))].sort();
}

export function onAccessChange(listener: () => void): () => void {
  const events = [browser.permissions.onAdded, browser.permissions.onRemoved];
  for (const event of events) event.addListener(listener);
  return () => {
    for (const event of events) event.removeListener(listener);
  };
}

/** Gives up these hosts and no others. Call it in a click handler. */
export async function revokeAccess(hosts: string[]): Promise<void> {
  const before = await allowedPatterns();
  const revoked = before.filter((pattern) => hosts.includes(hostOfPattern(pattern)));
  if (!revoked.length) return;
  await browser.permissions.remove({ origins: revoked });
  // Chrome also takes every host that a wider pattern covers, and gives those back without a prompt.
  const after = await allowedPatterns();
  const lost = before.filter((pattern) => !revoked.includes(pattern) && !after.includes(pattern));
  if (lost.length) await browser.permissions.request({ origins: lost }).catch(() => false);
}

/** An address literal or a single label has no `www` twin. */
export function isHostName(host: string): boolean {
  return /^[a-z\d_-]+(?:\.[a-z\d_-]+)*\.[a-z][a-z\d-]*$/.test(host);
}

/** Whether this page or background runs with the private windows' cookies. */
export function isPrivateContext(): boolean {
  return browser.extension.inIncognitoContext;
}

/** A host and its `www` twin, which count as one site. */
export function hostsOfSite(host: string): string[] {
  return isHostName(host) ? [host, wwwTwin(host)] : [host];
}

/** Call it in a click handler, before any `await`. */
export function requestSite(origin: string): Promise<boolean> {
  return requestAccess(hostsOfSite(hostOf(origin)));
}
