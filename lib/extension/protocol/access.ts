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

export async function revokeAccess(host: string): Promise<void> {
  await browser.permissions.remove({ origins: [hostPattern(host)] });
}

/** An address literal or a single label has no `www` twin. */
export function isHostName(host: string): boolean {
  return /^[a-z\d_-]+(?:\.[a-z\d_-]+)*\.[a-z][a-z\d-]*$/.test(host);
}

/** Whether this page or background runs with the private windows' cookies. */
export function isPrivateContext(): boolean {
  return browser.extension.inIncognitoContext;
}

/** Asks for a site and its `www` twin. Call it in a click handler, before any `await`. */
export function requestSite(origin: string): Promise<boolean> {
  const host = hostOf(origin);
  return requestAccess(isHostName(host) ? [host, wwwTwin(host)] : [host]);
}
