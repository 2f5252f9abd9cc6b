export interface Ticks {
  /** Microseconds between numbered ticks. */
  readonly major: number;
  readonly minor: number;
  readonly decimals: number;
}

/** Steps that a clock reads easily, in milliseconds, each with the number of parts that it divides into. */
const STEPS = [
  ...[1, 10, 100, 1000].flatMap((unit) => [
    [unit, 5],
    [2 * unit, 4],
    [5 * unit, 5],
  ]),
  ...[1000, 60_000].flatMap((unit) => [
    [10 * unit, 5],
    [30 * unit, 6],
    [60 * unit, 6],
    [120 * unit, 4],
    [300 * unit, 5],
  ]),
  [86_400_000, 4],
];

const NARROWEST_PIXELS = 84;

export function ticksFor(scale: number): Ticks {
  const [step, parts] = STEPS.find(([each]) => each * 1000 >= NARROWEST_PIXELS * scale) ?? STEPS.at(-1)!;
  const decimals = Math.max(0, 3 - Math.floor(Math.log10(step)));
  return { major: step * 1000, minor: (step * 1000) / parts, decimals };
}
