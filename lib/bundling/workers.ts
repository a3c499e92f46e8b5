// The two worker scripts share most of their code, and the background should load only its own part. They are classic
// scripts, which Chrome keeps compiled between the background's starts. So each chunk is wrapped for `importScripts`.
import { build, defaultClientConditions, type InlineConfig, type Rolldown } from 'vite';

const LOADER = `self.amesChunks = {};
const amesExports = {};
function amesRequire(path) {
  const name = path.slice('./'.length);
  if (!amesExports[name]) {
    importScripts('/' + name);
    amesChunks[name]((amesExports[name] = {}), amesRequire);
  }
  return amesExports[name];
}`;

function wrap({ isEntry, fileName, code }: Rolldown.OutputChunk): string {
  const factory = `function (exports, require) {${code}\n}`;
  return isEntry ? `${LOADER}\n(${factory})({}, amesRequire);\n` : `amesChunks['${fileName}'] = (${factory});\n`;
}

export async function buildWorkers(config: InlineConfig): Promise<{ relativeDest: string; contents: string }[]> {
  const { output } = (await build({
    ...config,
    // A library's build for pages may reach for the DOM, which a worker lacks.
    resolve: { conditions: ['worker', ...defaultClientConditions] },
    // Vite's helper for loading a chunk names it, and a classic script has none.
    define: { 'import.meta': '{}' },
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      write: false,
      target: 'es2023',
      chunkSizeWarningLimit: 1000,
      rolldownOptions: {
        // An entry has the loader, so no chunk may import from it.
        preserveEntrySignatures: 'strict',
        input: {
          inspecting: 'lib/extension/worker/start-inspecting.ts',
          engine: 'lib/extension/worker/start-engine.ts',
        },
        output: {
          format: 'cjs',
          dynamicImportInCjs: false,
          entryFileNames: '[name].js',
          chunkFileNames: 'shared-[hash].js',
        },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output.flatMap((file) => (file.type === 'chunk' ? { relativeDest: file.fileName, contents: wrap(file) } : []));
}
