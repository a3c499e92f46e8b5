import { statSync } from 'node:fs';
import { UsageError } from '../errors';
import { builtFoldersIn, hasHomePage, signOfSource } from '../folder/source-folder';

/** The folders that may be the built site. One that was given is taken, unless it is a project's source. */
export function candidateFolders(given: string | undefined): [string, ...string[]] {
  const start = given ?? '.';
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(
      `${start} is not a folder. Run your site’s generator first, and give the folder that it writes.`,
    );
  const sign = signOfSource(start);
  if (!sign && (given || hasHomePage(start))) return [start];
  const [first, ...others] = builtFoldersIn(start);
  if (first) return [first, ...others];
  const why = sign ? `${start} looks like a project’s source, since ${sign}, and no` : 'No';
  throw new UsageError(
    `${why} built site was found. Run your site’s generator, then ames init with the folder that it writes.`,
  );
}
