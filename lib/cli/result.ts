import type { SkipCause } from '../engine/check/not-a-page';
import type { Entry } from '../engine/check/tally';

/** What a run found and did. */
export interface Result {
  command: 'build' | 'check';
  pages: number;
  skipped: Partial<Record<SkipCause | string, number>>;
  entries: Entry[];
  /** How a file's address is shown: as a path, where it is in a folder. */
  nameOf(url: string): string;
  /** For a build: the names of the files. */
  changes?: { written: string[]; deleted: string[]; isDryRun: boolean };
}

export type OnProgress = (done: number, total: number) => void;
