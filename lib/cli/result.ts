import type { Secret } from '../engine/ames/tokens';
import type { Finding } from '../engine/report/finding';
import type { PublishedSummary } from './folder/published';

/** What a run found and did. */
export interface Result {
  command: 'build' | 'check';
  pages: number;
  skipped: Record<string, number>;
  /** One for each cause, with its `url` and `pages`. */
  findings: Finding[];
  /** How a file's address is shown: as a path, where it is in a folder. */
  nameOf(url: string): string;
  /** What the output must not repeat. */
  secrets?: Secret[];
  /** For a build: the names of the files. One that a restriction has stopped changes none. */
  changes?: { written: string[]; deleted: string[]; isDryRun: boolean; isStopped: boolean };
  /** For a build that was not stopped. */
  published?: PublishedSummary;
}

/** A `notice` says why nothing moves, and is shown even where no bar is. */
export type OnProgress = (done: number, total: number, notice?: string) => void;
