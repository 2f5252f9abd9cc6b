import type { Contents } from '../annotation/contents.ts';
import { areApart } from './cast.ts';
import type { Part } from './parts.ts';
import { bundleOf, type Odds } from './odds.ts';

/** How far, in log odds, a recording may be expected to differ from the usual. */
const SPREAD = 1.5;
const ROUNDS = 20;

function chanceFrom(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

/**
 * What a person's rulings add to all the odds of a track: more if they have joined clusters that seemed unlike, and less
 * if they have parted some that seemed alike. It is the most probable intercept of a logistic regression.
 */
export function leaningOf(contents: Contents, parts: readonly Part[], odds: Odds): number {
  const cores = parts.filter(({ label }) => label);
  const parted = cores.flatMap((one, index) =>
    cores.slice(0, index).flatMap((other) => (areApart(contents, one.label!, other.label!) ? odds.of(one, other) : [])),
  );
  const joined = cores.flatMap(({ groups }) => {
    const clusters = [...Map.groupBy(groups, ({ mode }) => mode.cluster).values()];
    const vouched = clusters.filter((own) => own.some(({ checked }) => checked));
    return vouched.slice(1).map((own, index) => odds.of(bundleOf(own), bundleOf(vouched.slice(0, index + 1).flat())));
  });
  const lessons = [...parted, ...joined];
  let leaning = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const expected = lessons.reduce((sum, each) => sum + chanceFrom(each + leaning), 0);
    // The curvature is never more than this, so no step overshoots.
    leaning += (joined.length - expected - leaning / SPREAD ** 2) / (lessons.length / 4 + 1 / SPREAD ** 2);
  }
  return leaning;
}
