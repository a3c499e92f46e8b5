// Shares a folder's pages between a thread for each core.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { type FolderOutcome, type FolderPage, type FolderTask, workOnPages } from './page-task';

/** A thread has to start and warm up, which fewer pages than this do not repay. */
const PAGES_PER_THREAD = 100;
const PAGES_PER_BATCH = 8;
/** Room for a page's tree to die young, which saves a fifth of the time. */
const YOUNG_GENERATION_MB = 96;

/**
 * A run lasts seconds, and each thread optimises its code anew. With less inlining that takes a fifth off a short
 * run, and adds nothing to a long one.
 */
const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=100';

export async function forEachPage(
  task: FolderTask,
  pages: FolderPage[],
  onOutcome: (outcome: FolderOutcome) => void,
): Promise<void> {
  setFlagsFromString(LESS_INLINING);
  let next = 0;
  async function drain(run: typeof workOnPages): Promise<void> {
    while (next < pages.length) {
      const batch = pages.slice(next, next + PAGES_PER_BATCH);
      next += PAGES_PER_BATCH;
      for (const outcome of await run({ task, pages: batch })) onOutcome(outcome);
      // Lets a signal be handled, when all the work is on this thread.
      await setImmediate();
    }
  }

  const threads = Math.min(availableParallelism(), Math.floor(pages.length / PAGES_PER_THREAD));
  // A copy, as from a thread: a title that is a slice of its page would keep all of that page in memory.
  if (threads < 2) return drain(async (job) => structuredClone(await workOnPages(job)));
  const { default: Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: import.meta.url.replace(/[^/]*$/, 'worker.js'),
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  try {
    // Twice as many, so that a thread never waits for its next batch.
    await Promise.all(Array.from({ length: threads * 2 }, () => drain((job) => pool.run(job))));
  } finally {
    await pool.destroy();
  }
}
