import type { Labelled } from '#app/annotation/segment.ts';

/** The fewest substitutions, insertions and deletions that turn one into the other. */
function editDistance(truth: readonly Labelled[], read: readonly Labelled[]): number {
  let costs = Array.from({ length: read.length + 1 }, (_, at) => at);
  for (const { label } of truth) {
    const next = [costs[0] + 1];
    read.forEach((word, at) =>
      next.push(Math.min(next[at] + 1, costs[at + 1] + 1, costs[at] + +(word.label !== label))),
    );
    costs = next;
  }
  return costs[read.length];
}

/** In percent, over all the sentences together. */
export function wordErrorRate(
  truths: readonly (readonly Labelled[])[],
  read: readonly (readonly Labelled[])[],
): number {
  return (100 * truths.reduce((sum, truth, at) => sum + editDistance(truth, read[at]), 0)) / truths.flat().length;
}
