// Everything that is kept in extension storage. Changing a stored shape needs a new version and a migration.
import { storage } from 'wxt/utils/storage';
import type { Replacement, Sites } from '../../engine/create/sites';

export interface Stored<Value> {
  fallback: Value;
  getValue(): Promise<Value>;
  setValue(value: Value): Promise<void>;
  removeValue(): Promise<void>;
  watch(watcher: (value: Value) => void): () => void;
}

/** Whether a click draws the zones at once. It follows the user's last choice. */
export const drawZones: Stored<boolean> = storage.defineItem('local:drawZones', { fallback: true, version: 1 });

/** The production host that each staging origin stands for. */
export const stagingHosts: Stored<Record<string, string>> = storage.defineItem('local:stagingHosts', {
  fallback: {},
  version: 1,
});

/** The hosts that the automatic badge is on for, or `*`. */
export const autoBadgeHosts: Stored<string[]> = storage.defineItem('local:autoBadgeHosts', {
  fallback: [],
  version: 1,
});

/** What the automatic badge last saw of each origin's site file. */
export const siteFileCache: Stored<Record<string, { sighting: Sighting; expires: number }>> = storage.defineItem(
  'session:siteFileCache',
  { fallback: {} },
);

/** The config made in Create for each site, as the user left it, which may be unfinished. */
export const configs: Stored<Sites> = storage.defineItem('local:siteRules', { fallback: {}, version: 1 });

/** The last few of each site, the latest last, so that they can be undone. */
export const replacements: Stored<Record<string, Replacement[]>> = storage.defineItem('local:replacedConfigs', {
  fallback: {},
  version: 1,
});

export interface SavedManifest {
  text: string;
  /** Where the user loaded it from, in words. */
  origin: string;
  loadedAt: string;
  asCustomTerms: boolean;
}

/** The access manifest that the user supplied for each resource. */
export const accessManifests: Stored<Record<string, SavedManifest>> = storage.defineItem('local:accessManifests', {
  fallback: {},
  version: 1,
});

/** Origins whose files are fetched with the user's cookies, until the browser closes. */
export const signedInOrigins: Stored<string[]> = storage.defineItem('session:signedInOrigins', { fallback: [] });

/** Addresses with a token that the user agreed to fetch again, until the browser closes. */
export const refetchableUrls: Stored<string[]> = storage.defineItem('session:refetchableUrls', { fallback: [] });

export async function setMember(list: Stored<string[]>, member: string, included: boolean): Promise<void> {
  const others = (await list.getValue()).filter((other) => other !== member);
  await list.setValue(included ? [...others, member] : others);
}

export async function setEntry<Value>(
  record: Stored<Record<string, Value>>,
  key: string,
  value: Value | null,
): Promise<void> {
  const { [key]: _old, ...others } = await record.getValue();
  await record.setValue(value === null ? others : { ...others, [key]: value });
}

export type Sighting = 'seen' | 'not-seen' | 'unknown';
