// GitHub places an annotation by its path from the repository's root, whichever folder the step ran in.
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** A checkout made without git has no `.git`, and is at the workspace. */
export function repositoryRoot(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return process.env.GITHUB_WORKSPACE || process.cwd();
  }
}

/** A file outside the repository keeps its name. */
export function pathFrom(root: string, name: string): string {
  const path = relative(root, resolve(name));
  const steps = path.split(sep);
  return steps[0] === '..' || isAbsolute(path) ? name : steps.join('/');
}
