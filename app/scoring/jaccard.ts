import { span, toSeconds, type Span } from '../annotation/time.ts';
import { assign } from '../learning/assignment.ts';
import { runsOf, type Runs } from './runs.ts';
import { sharedTime } from './shared-time.ts';
import type { Turns } from './turns.ts';

/** JER is defined by DIHARD's scorer, dscore, which counts frames of this many seconds. */
const FRAME = 0.01;

/** The first frame at or after a time. It compares in floating point, since published figures depend on that. */
function frameFrom(seconds: number): number {
  const nearest = Math.round(seconds / FRAME);
  return nearest * FRAME < seconds ? nearest + 1 : nearest;
}

function inFrames(turns: Turns): Runs {
  const { begins, ends } = turns;
  return runsOf({
    ...turns,
    begins: begins.map((begin) => frameFrom(toSeconds(begin))),
    ends: ends.map((end, index) => frameFrom(toSeconds(begins[index]) + toSeconds(end - begins[index]))),
  });
}

/** The sum of the reference speakers' Jaccard errors, under the pairing that makes it least, and how many they are. */
export function jaccardErrors(
  reference: Turns,
  hypothesis: Turns,
  region: readonly Span[],
): { jaccard: number; speakers: number } {
  const wholeFrames = Math.floor(toSeconds(region.at(-1)?.end ?? 0) / FRAME);
  const frames = region.map(({ begin, end }) =>
    span(frameFrom(toSeconds(begin)), Math.min(wholeFrames, frameFrom(toSeconds(end)))),
  );
  const { first, second, both } = sharedTime(inFrames(reference), inFrames(hypothesis), frames);
  const indexes = both.flatMap((times, row) =>
    first[row] > 0 ? [times.map((time, column) => time / (first[row] + second[column] - time))] : [],
  );
  const jaccard = assign(indexes).reduce((sum, column, row) => sum + 1 - (indexes[row][column] ?? 0), 0);
  return { jaccard, speakers: indexes.length };
}
