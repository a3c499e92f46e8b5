import type { OnProgress } from '../result';

/** Draws a bar on a terminal while `work` runs, and anywhere else writes only its notices. */
export async function withProgress<Value>(
  stream: NodeJS.WriteStream,
  work: (onProgress: OnProgress) => Promise<Value>,
): Promise<Value> {
  if (!stream.isTTY) return work((_done, _total, notice) => notice && stream.write(`${notice}\n`));
  const { default: progress } = await import('cli-progress');
  const format = '{bar} {value} of {total} pages';
  const bar = new progress.SingleBar(
    { stream, format, clearOnComplete: true, linewrap: true },
    progress.Presets.shades_grey,
  );
  try {
    return await work((done, total, notice) => {
      if (notice) {
        bar.stop();
        stream.write(`${notice}\n`);
      }
      if (notice || done === 1) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
