import type { Finding } from '../engine/report/finding';

/** What a run found and did. */
export interface Result {
  command: 'build' | 'check';
  pages: number;
  skipped: Record<string, number>;
  /** One for each cause, with its `url` and `pages`. */
  findings: Finding[];
  /** How a file's address is shown: as a path, where it is in a folder. */
  nameOf(url: string): string;
  /** For a build: the names of the files. */
  changes?: { written: string[]; deleted: string[]; isDryRun: boolean };
}

export type OnProgress = (done: number, total: number) => void;
