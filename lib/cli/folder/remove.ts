// `ames remove DIR`: puts a folder back as it was before any build.

import { readdirSync, rmdirSync, statSync } from 'node:fs';
import { originalOf, settleCompressed } from './compressed';
import { Folder, isPagePath } from './folder';
import { spelledIn } from './page-additions';
import { BuildRecord, type Doubt, foldersOf, isSame } from './record';
import { settleServiceWorkers } from './service-workers';
import { Changes, isLeftover, stage } from './staging';

/** Each list has paths in the folder. */
export interface Removal {
  written: string[];
  deleted: string[];
  /** The files that may not be exactly what they were. */
  doubtful: Record<Doubt, string[]>;
  /** The files that still have AMES in them, which no build is known to have put there. */
  kept: string[];
}

function restore(changes: Changes, record: BuildRecord): Removal['doubtful'] {
  const { folder } = changes;
  const doubtful: Removal['doubtful'] = { unrecorded: [], edited: [] };
  for (const path of record.paths()) {
    const now = folder.read(path);
    const { bytes, mode, doubt } = record.before(path, now);
    if (doubt) doubtful[doubt].push(path);
    if (isSame(bytes, now)) continue;
    if (!bytes) changes.remove(path);
    // A file that is there keeps its mode, which a person may have made stricter since.
    else if (now || mode === undefined) changes.write(path, bytes);
    else {
      folder.requireInside(path);
      const { uid, gid } = statSync(folder.root);
      changes.add([path, stage(changes.staging, bytes, { mode, uid, gid })]);
    }
  }
  return doubtful;
}

/** Digests and compressed copies must follow a file that has not come back as it was. */
function settleDerived(changes: Changes, files: string[], inexact: Set<string>): void {
  if (!inexact.size) return;
  const before = new Map(changes.written);
  settleServiceWorkers(changes, files, 'build');
  for (const [path, file] of changes.written) if (before.get(path) !== file) inexact.add(path);
  const copies = files.filter((path) => inexact.has(originalOf(path)) && !changes.deleted.has(path));
  settleCompressed(changes, copies, 'build');
}

function removeEmpty(root: string, folders: Iterable<string>): void {
  for (const path of [...new Set(folders)].sort().reverse()) {
    try {
      if (!readdirSync(root + path).length) rmdirSync(root + path);
    } catch {
      // It is gone already, or is a link.
    }
  }
}

/** `site` is needed only for sitemap entries that 0.2.0 wrote under a base path. */
export async function removeFrom(directory: string, site: string, isDryRun: boolean): Promise<Removal> {
  const folder = new Folder(directory, site);
  const changes = new Changes(folder, !isDryRun);
  try {
    const { files } = folder.list();
    const record = new BuildRecord(folder, files);
    const doubtful = restore(changes, record);
    settleDerived(changes, files, new Set([...Object.values(doubtful).flat(), ...record.edited]));
    for (const path of files.filter(isLeftover)) changes.remove(path);
    const kept = files.filter((path) => {
      const bytes = (isPagePath(path) || /\.ax\.md$|\/ames-ai\.txt$/.test(path)) && changes.read(path);
      return bytes && (!isPagePath(path) || spelledIn(bytes).size > 0);
    });
    if (!isDryRun) {
      await changes.apply();
      const emptied = doubtful.unrecorded.filter((path) => changes.deleted.has(path)).flatMap(foldersOf);
      removeEmpty(folder.root, [...record.folders, ...emptied]);
      record.forget();
    }
    return { written: [...changes.written.keys()].sort(), deleted: [...changes.deleted].sort(), doubtful, kept };
  } finally {
    changes.discard();
  }
}
