// Shares a folder's pages between this thread and one more for each other core.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { type FolderTask, type PageOutcome, workOnPages } from './page-task';

/** A thread has to start and warm up, which fewer pages than this do not repay. */
const PAGES_PER_THREAD = 100;
const PAGES_PER_BATCH = 8;
/** This thread hands out work only between its own batches, so each other one holds a batch in reserve. */
const BATCHES_IN_HAND = 2;

type Runner = typeof workOnPages;

/** A copy, as from any other thread: a title that is a slice of its page would keep all of that page in memory. */
const runHere: Runner = async (job) => structuredClone(await workOnPages(job));

export async function forEachPage(
  task: FolderTask,
  paths: string[],
  onOutcome: (outcome: PageOutcome) => void,
): Promise<void> {
  let next = 0;
  async function drain(run: Runner): Promise<void> {
    while (next < paths.length) {
      const batch = paths.slice(next, next + PAGES_PER_BATCH);
      next += PAGES_PER_BATCH;
      for (const outcome of await run({ task, paths: batch })) onOutcome(outcome);
      await setImmediate();
    }
  }

  const threads = Math.min(availableParallelism(), Math.floor(paths.length / PAGES_PER_THREAD)) - 1;
  if (threads < 1) return drain(runHere);
  const { default: Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: import.meta.url.replace(/[^/]*$/, 'worker.js'),
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_IN_HAND,
  });
  const others = Array.from({ length: threads * BATCHES_IN_HAND }, (): Runner => (job) => pool.run(job));
  try {
    await Promise.all([...others, runHere].map(drain));
  } finally {
    await pool.destroy();
  }
}
