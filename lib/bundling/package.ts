// Builds the npm package into dist/: the library, the command, their types and the schema of ames.config.json.
import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import * as z from 'zod/mini';
import { ADJUSTABLE_RULES } from '../cli/config';
import { configSchema } from '../engine/write/config-schema';
import { copyDeclarations } from './declarations';

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  // One bundle starts far sooner than hundreds of modules. The thread pool loads files of its own, so it stays outside.
  ssr: { noExternal: true, external: ['tinypool'] },
  build: {
    ssr: true,
    target: 'node20',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: { index: 'lib/index.ts', ames: 'lib/cli/ames.ts', worker: 'lib/cli/folder/worker.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
chmodSync('dist/ames.js', 0o755);

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'lib/bundling/tsconfig.types.json'], {
  stdio: 'inherit',
});
copyDeclarations('.cache/types', 'dist/types', 'index');

const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
Object.assign(schema.properties?.rules ?? {}, { propertyNames: { enum: ADJUSTABLE_RULES } });
writeFileSync('dist/schema.json', `${JSON.stringify({ title: 'AMES site rules', ...schema }, null, 2)}\n`);
