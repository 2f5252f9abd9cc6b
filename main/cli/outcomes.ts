const ENDINGS = ['analysed', 'done before', 'failed', 'left for next time'] as const;

/** What became of one file of a batch. */
export interface Outcome {
  readonly path: string;
  readonly ending: (typeof ENDINGS)[number];
}

/** The counts, and then the files that failed, whose causes have scrolled away by the end of a long batch. */
export function sumUp(outcomes: readonly Outcome[]): string {
  const byEnding = Object.groupBy(outcomes, ({ ending }) => ending);
  const counts = ENDINGS.flatMap((ending) => (byEnding[ending] ? `${byEnding[ending].length} ${ending}` : []));
  const failed = byEnding.failed?.map(({ path }) => `Failed: ${path}`) ?? [];
  return [`Of ${outcomes.length} files: ${counts.join(', ')}.`, ...failed].join('\n');
}
