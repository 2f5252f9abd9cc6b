/** Steps whichever job is furthest behind until all are done. Each yields the time it has reached, and so does this. */
export function* interleave(jobs: readonly Generator<number>[]): Generator<number> {
  const running = jobs.map((job) => ({ job, reached: -Infinity }));
  try {
    while (running.length > 0) {
      const [behind] = running.sort((first, second) => first.reached - second.reached);
      const { done, value } = behind.job.next();
      if (done) running.shift();
      else yield (behind.reached = value);
    }
  } finally {
    for (const { job } of running) job.return(undefined);
  }
}
