// What builds have changed in a folder, so that it can be undone. It is kept with the user, where no host publishes it.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { originalOf, packed, unpacked } from './compressed';
import { type Folder, isPagePath } from './folder';
import { spelledIn, without } from './page-additions';
import { isOwnExchange, Unrecorded } from './unrecorded';

/** With neither `copy` nor `added`, there was no file. */
export interface Entry {
  /** The digest of what the last build left. Null where it deleted the file. */
  built: string | null;
  /** The digest of what the file was, under which its bytes are kept. */
  copy?: string;
  mode?: number | undefined;
  /** What a page has gained. With no `copy`, taking that out gives the page as it was. */
  added?: string[];
  doubt?: Doubt | undefined;
}

interface Saved {
  files: Record<string, Entry>;
  /** The folders that builds made. */
  folders: string[];
}

/** Why a file may not come back exactly. */
export type Doubt = 'unrecorded' | 'edited';

export interface Before {
  /** Null where there was no file. */
  bytes: Buffer | null;
  mode?: number | undefined;
  doubt?: Doubt | undefined;
}

/** The changes that are about to be made. */
interface Pending {
  /** What a file will be. */
  read(path: string): Buffer | null;
  /** From `entryWithoutCopy`, where a thread has worked it out. */
  entryOf(path: string): Entry | undefined;
}

const [INDEX, ROOT] = ['record-1.json', 'folder'];

const digestOf = (bytes: Buffer | string): string => createHash('sha256').update(bytes).digest('hex').slice(0, 32);
const digestOrNull = (bytes: Buffer | null): string | null => bytes && digestOf(bytes);
export const isSame = (a: Buffer | null, b: Buffer | null): boolean => (a && b ? a.equals(b) : a === b);

function describeChange(path: string, was: Buffer | null, next: Buffer | null): { entry: Entry; needsCopy: boolean } {
  const built = digestOrNull(next);
  if (!was || !next || !isPagePath(path)) return { entry: { built }, needsCopy: was !== null };
  const theirs = spelledIn(was);
  // A copy, since a slice would keep all of its page in memory.
  const added = structuredClone([...spelledIn(next)].filter((part) => !theirs.has(part)));
  return { entry: { built, added }, needsCopy: !without(next, added).equals(was) };
}

/** The entry for a change that can be undone with no copy of the file. It runs on any thread. */
export function entryWithoutCopy(path: string, was: Buffer | null, next: Buffer): Entry | undefined {
  const { entry, needsCopy } = describeChange(path, was, next);
  return needsCopy ? undefined : entry;
}

/** The folders on the way to a path, the innermost first. */
export function foldersOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '/' ? [] : [parent, ...foldersOf(parent)];
}

function recordsFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state'), 'ames-inspector', 'builds');
}

function readOrNull(file: string): Buffer | null {
  try {
    return readFileSync(file);
  } catch {
    return null;
  }
}

/** The record of a folder that is gone is of no more use. */
function forgetGoneFolders(): void {
  for (const name of readdirSync(recordsFolder())) {
    const root = readOrNull(join(recordsFolder(), name, ROOT));
    if (root?.length && !existsSync(root)) rmSync(join(recordsFolder(), name), { recursive: true, force: true });
  }
}

export class BuildRecord {
  /** Whether the folder has the work of a build that is not in the record: one of 0.2.0, or on another machine. */
  readonly hasUnrecorded: boolean;
  readonly folders: Set<string>;
  /** The files that `before` found to have changed since a build. */
  readonly edited = new Set<string>();
  private readonly entries: Map<string, Entry>;
  private readonly place: string;
  private readonly unrecorded: Unrecorded;

  constructor(
    private readonly folder: Folder,
    private readonly files: string[],
  ) {
    this.place = join(recordsFolder(), digestOf(folder.root));
    const saved = this.load();
    this.entries = new Map(Object.entries(saved.files));
    this.folders = new Set(saved.folders);
    this.unrecorded = new Unrecorded(folder, files);
    this.hasUnrecorded = files.some(
      (path) => path.endsWith('.ax.md') && !this.entries.has(path) && isOwnExchange(folder.read(path)),
    );
  }

  /** The files that a build may have changed. */
  paths(): string[] {
    const unlisted = this.files.filter(
      (path) =>
        this.entries.has(originalOf(path)) || (this.hasUnrecorded && /\.(?:x?html?|md|xml|txt|gz|br)$/i.test(path)),
    );
    return [...new Set([...this.entries.keys(), ...unlisted])].sort();
  }

  /** What a file would be had no build run, given what it is. */
  before(path: string, now: Buffer | null): Before {
    const own = this.byEntry(path, now);
    const original = originalOf(path);
    if (original === path || !now || !this.entries.has(original)) return own;
    const plain = this.folder.read(original) ?? unpacked(path, now);
    const { bytes } = this.byEntry(original, plain);
    if (!plain || (this.entries.has(path) && !this.edited.has(original))) return own;
    // A compressed copy that was made after a build, or whose file has changed since, follows that file.
    if (!bytes) return { bytes: null };
    if (!unpacked(path, now)) return { bytes: now, doubt: 'edited' };
    return isSame(unpacked(path, own.bytes), bytes) ? own : { bytes: Buffer.from(packed(path, bytes)) };
  }

  private byEntry(path: string, now: Buffer | null): Before {
    const entry = this.entries.get(path);
    if (!entry) return now && this.hasUnrecorded ? this.bySpelling(path, now, 'unrecorded') : { bytes: now };
    const { built, copy, added, mode, doubt } = entry;
    const kept = copy ? readOrNull(join(this.place, copy)) : null;
    if (copy && !kept) return now ? this.bySpelling(path, now, 'unrecorded') : { bytes: null };
    if (digestOrNull(now) === built) return { bytes: kept ?? (now && added ? without(now, added) : null), mode, doubt };
    this.edited.add(path);
    // A person or the generator has deleted it, or written it anew.
    if (!now || isSame(now, kept)) return { bytes: now };
    if (!added) {
      const guess = this.bySpelling(path, now, 'edited');
      if (guess.bytes) return guess;
      return { bytes: kept, mode, doubt: 'edited' };
    }
    const rest = without(now, added);
    if (!copy) return { bytes: rest, doubt };
    // Some of ours stands in place of a person's, which taking it out would lose.
    return rest.equals(now) ? { bytes: now } : { bytes: now, doubt: 'edited' };
  }

  /** Call it before the changes are made. */
  save(changed: string[], pending: Pending): void {
    mkdirSync(this.place, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.place, ROOT), this.folder.root);
    const paths = new Set([...changed, ...(this.hasUnrecorded ? this.paths() : [])]);
    // All are worked out from the earlier entries, before any is replaced.
    const updates = [...paths].map((path) => {
      // A thread's entry takes the file as it found it for the original.
      const isFirstChange = !this.entries.has(path) && !this.hasUnrecorded;
      return { path, entry: (isFirstChange && pending.entryOf(path)) || this.entryFor(path, pending.read(path)) };
    });
    for (const { path, entry } of updates) {
      if (entry) this.entries.set(path, entry);
      else this.entries.delete(path);
    }
    for (const parent of new Set(changed.flatMap(foldersOf)))
      if (!existsSync(this.folder.root + parent)) this.folders.add(parent);
    const saved: Saved = { files: Object.fromEntries(this.entries), folders: [...this.folders] };
    writeFileSync(join(this.place, 'next'), JSON.stringify(saved));
    renameSync(join(this.place, 'next'), join(this.place, INDEX));
    const needed = new Set([INDEX, ROOT, ...[...this.entries.values()].map(({ copy }) => copy)]);
    for (const name of readdirSync(this.place)) if (!needed.has(name)) rmSync(join(this.place, name));
    forgetGoneFolders();
  }

  forget(): void {
    if (existsSync(this.place)) rmSync(this.place, { recursive: true, force: true });
  }

  private bySpelling(path: string, now: Buffer, doubt: Doubt): Before {
    const bytes = this.unrecorded.before(path, now);
    const isCertain = isSame(bytes, now) || (!bytes && path.endsWith('.ax.md'));
    return isCertain ? { bytes } : { bytes, doubt };
  }

  /** Null where the file will be as it was before any build. */
  private entryFor(path: string, next: Buffer | null): Entry | null {
    const { bytes, mode, doubt } = this.before(path, this.folder.read(path));
    if (isSame(bytes, next) && !doubt) return null;
    const { entry, needsCopy } = describeChange(path, bytes, next);
    if (!bytes || !needsCopy) return { ...entry, doubt };
    const copy = digestOf(bytes);
    writeFileSync(join(this.place, copy), bytes);
    return { ...entry, doubt, copy, mode: mode ?? this.folder.stat(path)?.mode };
  }

  /** A folder in which nothing is as a build left it has been generated anew, and its record is void. */
  private load(): Saved {
    const none: Saved = { files: {}, folders: [] };
    try {
      const saved: Saved = JSON.parse(readFileSync(join(this.place, INDEX), 'utf8'));
      const isAsLeft = ([path, { built }]: [string, Entry]): boolean =>
        built !== null && digestOrNull(this.folder.read(path)) === built;
      return Object.entries(saved.files).some(isAsLeft) ? saved : none;
    } catch {
      return none;
    }
  }
}
