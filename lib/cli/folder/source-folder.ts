// Tells a project's source from the folder that its generator writes.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const BUILT_FOLDERS = [
  'public',
  'dist',
  'build',
  'out',
  '_site',
  'site',
  'output',
  'book',
  'docs/.vitepress/dist',
  '.vitepress/dist',
  '.output/public',
  '_build/html',
  'build/html',
  'docs/_build/html',
];
const PROJECT_FILE =
  /^(?:package\.json|node_modules|\.venv|pyproject\.toml|requirements\.txt|Gemfile|composer\.json|go\.mod|Cargo\.toml|conf\.py|pelicanconf\.py|(?:_config|mkdocs)\.ya?ml|(?:hugo|config|book|zola)\.(?:toml|ya?ml)|\.eleventy\.js|(?:astro|vite|next|nuxt|eleventy|docusaurus)\.config\.\w+)$/;

export const hasHomePage = (folder: string): boolean => existsSync(join(folder, 'index.html'));

/** The folders of a project that have a home page, under the names that generators use. */
export function builtFoldersIn(project: string): string[] {
  return BUILT_FOLDERS.map((name) => join(project, name)).filter(hasHomePage);
}

/** What shows that a folder is a project's source. Null for any other. */
export function signOfSource(folder: string): string | null {
  const sign = readdirSync(folder).find((name) => PROJECT_FILE.test(name));
  if (sign) return `it has ${sign}`;
  return !hasHomePage(folder) && builtFoldersIn(folder).length ? 'it has no home page' : null;
}
