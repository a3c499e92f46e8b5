import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const RELATIVE_IMPORT = /(?<=(?:from |import\()['"])\.[^'"]*/g;

/** Copies the declarations that an entry reaches, with the file extensions that Node's module resolution needs. */
export function copyDeclarations(from: string, to: string, entry: string): void {
  const modules = new Set([entry]);
  for (const module of modules) {
    const text = readFileSync(join(from, `${module}.d.ts`), 'utf8').replace(RELATIVE_IMPORT, (specifier) => {
      const isFile = existsSync(join(from, dirname(module), `${specifier}.d.ts`));
      const whole = isFile ? specifier : `${specifier}/index`;
      modules.add(join(dirname(module), whole));
      return `${whole}.js`;
    });
    mkdirSync(dirname(join(to, module)), { recursive: true });
    writeFileSync(join(to, `${module}.d.ts`), text);
  }
}
