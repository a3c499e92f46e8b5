// The command line of `ames remove`, and what it prints.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { CONFIG_FILE } from '../engine/write/config';
import { findConfig, loadConfig } from './config';
import { UsageError } from './errors';
import type { Removal } from './folder/remove';
import { printableLine } from './output/printable';

interface RemoveOptions {
  config?: string;
  dryRun?: boolean;
}

const HELP = `
It takes out the tags, attributes, files and listings that ames build added, and
puts back what a build changed. The pages lose their AMES restrictions too.

Examples:
  ames remove public --dry-run
  ames remove public`;

/** Stands in where there is no config. Listings are told by their paths. */
const ANY_SITE = 'https://site.invalid';
const MAX_NAMED = 10;

const UNRECORDED =
  'This machine has no record of the build that changed these, so its work was told by its spelling. A tag or attribute that you spelled the same way goes too, and what that build wrote over cannot come back:';
const EDITED =
  'These were changed after a build, and may not be what they were. Where a build’s part could not be told from yours, it stays:';
const KEPT = 'These still have AMES in them that no build is known to have added:';

const filesCount = ({ length }: string[]): string => `${length} ${length === 1 ? 'file' : 'files'}`;

function describe({ written, deleted, doubtful, kept }: Removal, directory: string, isDryRun: boolean): string[] {
  const nameOf = (path: string): string => join(directory, path);
  function note(heading: string, paths: string[]): string[] {
    const more = paths.length > MAX_NAMED ? [`  and ${paths.length - MAX_NAMED} more`] : [];
    return paths.length ? [heading, ...paths.slice(0, MAX_NAMED).map((path) => `  ${nameOf(path)}`), ...more] : [];
  }
  const summary = isDryRun
    ? `It would restore ${filesCount(written)} and delete ${filesCount(deleted)}.`
    : `Restored ${filesCount(written)} and deleted ${filesCount(deleted)}.`;
  return [
    ...(isDryRun ? written.map((path) => `restore ${nameOf(path)}`) : []),
    ...(isDryRun ? deleted.map((path) => `delete ${nameOf(path)}`) : []),
    ...note(UNRECORDED, doubtful.unrecorded),
    ...note(EDITED, doubtful.edited),
    ...note(KEPT, kept),
    written.length || deleted.length ? summary : 'There is nothing to remove.',
  ];
}

export function addRemoveCommand(program: Command, stdout: Pick<NodeJS.WriteStream, 'write'>): void {
  program
    .command('remove')
    .description('take out all that builds added to a folder')
    .argument('<dir>', 'the folder that was built')
    .option('-c, --config <file>', 'the config, for the site’s base path (default: ames.config.json, if there is one)')
    .option('--dry-run', 'list what would change, and write nothing')
    .addHelpText('after', HELP)
    .action(async (directory: string, { config, dryRun = false }: RemoveOptions) => {
      if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
        throw new UsageError(`${directory} is not a folder. Give the folder that was built.`);
      const configFile = config ? loadConfig(config) : findConfig([CONFIG_FILE, join(directory, CONFIG_FILE)]);
      const { removeFrom } = await import('./folder/remove');
      const removal = await removeFrom(directory, configFile?.config.site ?? ANY_SITE, dryRun);
      stdout.write(`${describe(removal, directory, dryRun).map(printableLine).join('\n')}\n`);
    });
}
