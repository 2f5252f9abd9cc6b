import { toSeconds, totalLength } from '../annotation/time.ts';
import { Failure } from '../failure.ts';
import type { Source } from './subject.ts';

/** More would not be read. */
const MOST_NAMED = 5;

/** As in: Teaching needs at least 10 rated examples, and has 4. */
export function tooFew(needed: number, what: string, has: number): Failure {
  return new Failure(`Teaching needs at least ${needed} ${what}, and has ${has}.`);
}

/** The labels, sorted, provided that each has its examples and that there is something to tell it from. */
export function requireExamples(sources: readonly Source[], perLabel: number, backgroundSeconds: number): string[] {
  const byLabel = Map.groupBy(
    sources.flatMap(({ examples }) => examples),
    ({ label }) => label,
  );
  if (byLabel.size === 0) throw tooFew(perLabel, 'examples of each label', 0);
  const short = [...byLabel].filter(([, { length }]) => length < perLabel);
  if (short.length > 0) {
    const named = short.slice(0, MOST_NAMED).map(([label, { length }]) => `${perLabel - length} more of “${label}”`);
    const rest = short.length > MOST_NAMED ? `, and more of ${short.length - MOST_NAMED} others` : '';
    throw new Failure(`Teaching needs at least ${perLabel} examples of each label: add ${named.join(', ')}${rest}.`);
  }
  const labels = [...byLabel.keys()].sort();
  const seconds = toSeconds(totalLength(sources.flatMap(({ background }) => background)));
  if (labels.length === 1 && seconds < backgroundSeconds) {
    throw new Failure(
      `Teaching needs something to tell “${labels[0]}” from: add ${perLabel} examples of another label, ` +
        `or mark ${Math.ceil(backgroundSeconds - seconds)} s ${seconds > 0 ? 'more ' : ''}as empty.`,
    );
  }
  return labels;
}
