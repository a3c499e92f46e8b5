export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs the tasks in turn, after warming each up, and gives the median milliseconds of each. */
export async function race(tasks, rounds = 9, warmUps = 4) {
  const times = tasks.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      if (round >= 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export const ms = (value) =>
  `${value < 10 ? value.toFixed(value < 1 ? 2 : 1) : Math.round(value).toLocaleString('en')} ms`;
export const ratio = (value) => `${value.toFixed(1)}×`;

export function printTable(title, columns, rows) {
  console.log(`\n### ${title}\n`);
  for (const row of [columns, columns.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}
