// A built site on disk. Nothing outside it is read or written, even through a symbolic link.
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { pathOnSite, rootOf } from '../../engine/write/addresses';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

export const isPagePath = (path: string): boolean => /\.x?html?$/i.test(path);

/** Each path starts with a slash, as it does in an address, and is not percent-encoded. */
export class Folder {
  private readonly root: string;

  constructor(
    directory: string,
    readonly site: string,
  ) {
    this.root = realpathSync(directory);
  }

  /** In order. Links are listed apart, and are not followed. */
  list(): { files: string[]; links: string[] } {
    const found = { files: [] as string[], links: [] as string[] };
    const folders = [''];
    for (const folder of folders) {
      for (const entry of readdirSync(this.root + folder, { withFileTypes: true })) {
        const path = `${folder}/${entry.name}`;
        if (SKIPPED_FOLDERS.has(entry.name)) continue;
        if (entry.isDirectory()) folders.push(path);
        else (entry.isSymbolicLink() ? found.links : found.files).push(path);
      }
    }
    return { files: found.files.sort(), links: found.links.sort() };
  }

  urlOf(path: string): string {
    const steps = path.slice(1).replace(/[%?#\\]/g, encodeURIComponent);
    return new URL(`./${steps.replace(/(?<=^|\/)index\.html$/, '')}`, rootOf(this.site)).href;
  }

  pathOf(url: string): string {
    return pathOnSite(url, this.site).replace(/\/$/, '/index.html');
  }

  /** Undefined where there is no such file. Throws where a link leads out of the folder. */
  stat(path: string): Stats | undefined {
    const place = join(this.root, path);
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const real = this.inside(place);
    return stats.isSymbolicLink() ? lstatSync(real) : stats;
  }

  read(path: string): Buffer | null {
    return this.stat(path)?.isFile() ? readFileSync(join(this.root, path)) : null;
  }

  readText(path: string): string | null {
    return this.read(path)?.toString() ?? null;
  }

  /** Whole or not at all. A link at that path is replaced, not followed. */
  write(path: string, content: string | Uint8Array): void {
    const place = join(this.root, path);
    const mode = this.stat(path)?.mode;
    if (mode === undefined) mkdirSync(dirname(place), { recursive: true });
    const draft = join(this.inside(dirname(place)), `.ames-${crypto.randomUUID()}.tmp`);
    try {
      writeFileSync(draft, content, { flag: 'wx', mode });
      renameSync(draft, place);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }

  remove(path: string): void {
    rmSync(join(this.root, path));
  }

  private inside(place: string): string {
    const real = realpathSync.native(place);
    if (!`${real}${sep}`.startsWith(join(this.root, sep)))
      throw new Error(`${basename(place)} is a link that leads out of the folder`);
    return real;
  }
}
