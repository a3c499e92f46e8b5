import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** An entry of Vite's `build.license` list. */
interface Library {
  name: string;
  identifier?: string;
  text?: string;
}

const LIST = 'licences.json';
const read = (path: string): string => readFileSync(path, 'utf8').trim();

/** WXT runs Vite once for each script, and each run's list would overwrite the last, so they are merged here. */
export function collectLicences(): { plugin: () => Plugin; notices: () => string } {
  // Tailwind's styles are bundled, but Vite lists only scripts.
  const texts = new Map([
    ['AMES Inspector', read('LICENSE')],
    ['tailwindcss', read('node_modules/tailwindcss/LICENSE')],
  ]);
  return {
    plugin: () => ({
      name: 'collect-licences',
      config: () => ({ build: { license: { fileName: LIST } } }),
      generateBundle: {
        order: 'post',
        handler(_, bundle) {
          const list = bundle[LIST];
          if (list?.type !== 'asset') return;
          const libraries: Library[] = JSON.parse(String(list.source));
          for (const { name, identifier, text } of libraries) texts.set(name, text ?? `Licence: ${identifier}`);
          delete bundle[LIST];
        },
      },
    }),
    notices: () =>
      [...texts]
        .map(([name, text]) => `## ${name}\n\n${text}\n`)
        .sort()
        .join('\n'),
  };
}
