import { expect, test } from 'vitest';
import { anyOf, between, normal, seeded } from '../../learning/random.ts';
import { fidelityOf } from './fidelity.ts';
import { generationErrors, minimiseGenerationError } from './generation-error.ts';
import { fitLikeliestMotion, trajectoryOf } from './motion.ts';
import { STEP, stepAt, withPauses } from './script.ts';
import { generate, withDynamics } from './trajectory.ts';

const rows = (count, width, value) => ({ data: Float32Array.from({ length: count * width }, value), width });

function chance(seed, steps) {
  const random = seeded(seed);
  const gaussians = { means: rows(4, 3, () => normal(random)), precisions: rows(4, 3, () => between(0.5, 5, random)) };
  return { gaussians, random, path: Int32Array.from({ length: steps }, () => 4 * random()) };
}

test.each([1, 2, 3, 4, 25])('no nudge makes a generated course of %i steps likelier', (steps) => {
  const { gaussians, path } = chance(steps, steps);
  const misfit = (course) =>
    withDynamics(course).data.reduce((sum, value, at) => {
      const [step, order] = [Math.floor(at / 3), at % 3];
      const own = 3 * path[step] + order;
      const isUsed = order === 0 || (step > 0 && step < steps - 1);
      return sum + (isUsed ? gaussians.precisions.data[own] * (value - gaussians.means.data[own]) ** 2 : 0);
    }, 0);
  const best = generate(gaussians, path);
  for (let step = 0; step < steps; step++) {
    for (const by of [-0.01, 0.01])
      expect(misfit({ ...best, data: best.data.with(step, best.data[step] + by) })).toBeGreaterThan(misfit(best));
  }
});

test('the slopes of the error agree with finite differences', () => {
  const { gaussians, path, random } = chance(7, 30);
  const real = [Float64Array.from(path, () => normal(random))];
  const slopes = { means: Array(12).fill(0), precisions: Array(12).fill(0) };
  generationErrors(gaussians, real, path, (_, step, order, value, slope) => {
    const at = 3 * path[step] + order;
    slopes.means[at] += 2 * slope * gaussians.precisions.data[at];
    slopes.precisions[at] += 2 * slope * (gaussians.means.data[at] - value);
  });
  for (const [name, own] of Object.entries(slopes)) {
    const errorWith = (at, by) => {
      const { data } = gaussians[name];
      const nudged = { ...gaussians, [name]: { data: data.with(at, data[at] + by), width: 3 } };
      return generationErrors(nudged, real, path).reduce((sum, error) => sum + error);
    };
    own.forEach((slope, at) => expect((errorWith(at, 0.005) - errorWith(at, -0.005)) / 0.01).toBeCloseTo(slope, 2));
  }
});

const OPENINGS = { AA: 10, IY: 4, P: -8, S: 0 };

/** A mouth that heads for each phone's opening, and does so 60 ms before the phone is heard. */
function perform(random) {
  let time = 300_000;
  const spoken = Array.from({ length: 10 }, () => ({
    begin: time,
    end: (time += Math.round(between(70_000, 150_000, random))),
    units: [anyOf(Object.keys(OPENINGS), random)],
  }));
  let opening = 0;
  const trajectory = rows(stepAt(time + 300_000), 1, (_, step) => {
    const aim = spoken.find(({ begin, end }) => begin <= (step + 3) * STEP && (step + 3) * STEP < end);
    return (opening += 0.6 * ((OPENINGS[aim?.units[0]] ?? -3) - opening)) + 0.3 * normal(random);
  });
  return { beats: withPauses(spoken, time + 300_000), trajectory };
}

test('minimum generation error beats maximum likelihood on new sentences', () => {
  const random = seeded(1);
  const [taught, tested] = [60, 20].map((length) => Array.from({ length }, () => perform(random)));
  const start = fitLikeliestMotion(taught);
  const motion = minimiseGenerationError(start, taught, random);
  const [likeliest, refined] = [start, motion].map((each) =>
    fidelityOf(
      tested.map(({ beats }) => trajectoryOf(each, beats)),
      tested.map(({ trajectory }) => trajectory),
    ),
  );
  expect(likeliest.correlation).toBeGreaterThan(0.8);
  expect(refined.error).toBeLessThan(0.9 * likeliest.error);
  expect(Math.abs(1 - refined.variance)).toBeLessThan(Math.abs(1 - likeliest.variance));
  expect(motion.delays.some((delay) => delay !== 0)).toBe(true);
});

test('a phone that was never taught is shown as its kin', () => {
  const random = seeded(2);
  const motion = fitLikeliestMotion(Array.from({ length: 60 }, () => perform(random)));
  const say = (phone) => {
    const beats = withPauses([{ begin: 300_000, end: 700_000, units: ['AA', phone, 'AA'] }], 1_000_000);
    return Math.min(...trajectoryOf(motion, beats).data.subarray(18, 30));
  };
  expect(say('B')).toBeLessThan(-3);
  expect(say('AE')).toBeGreaterThan(0);
});
