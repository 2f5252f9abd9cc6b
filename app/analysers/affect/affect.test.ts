import { expect, test } from 'vitest';
import { applyChanges, NO_CONTENTS } from '../../annotation/contents.ts';
import { drawCurve } from '../../annotation/curve-edits.ts';
import { added } from '../../annotation/edit.ts';
import { between, seeded } from '../../learning/random.ts';
import { likenessOf } from '../../scoring/curve-agreement.ts';
import { tracesIn } from '../../teaching/traces.ts';
import { SAMPLE_RATE } from '../inputs.ts';
import { affect } from './affect.ts';
import { decodeLevels, fitLevels } from './tracker.ts';

const teaching = { seed: 1, progress() {} };

/** A buzz whose pitch is the arousal and whose brightness is the valence, each from -1 to 1. */
function voice(seconds, feeling, gain = 0.1) {
  const random = seeded(seconds);
  let [phase, low] = [0, 0];
  const samples = Float32Array.from({ length: seconds * SAMPLE_RATE }, (_, at) => {
    const [valence, arousal] = feeling(at / SAMPLE_RATE);
    phase = (phase + (170 * 1.5 ** arousal) / SAMPLE_RATE) % 1;
    low += (0.3 + 0.25 * valence) * (phase - 0.5 - low);
    return gain * (low + between(-0.003, 0.003, random));
  });
  const duration = seconds * 1e6;
  const sound = () => ({
    duration,
    samples: async function* () {
      yield samples;
    },
  });
  return { name: 'voice.wav', duration, sound, samples, ratings: [], traces: [] };
}

/** Rated from 1 to 9. */
function clips(count) {
  const random = seeded(2);
  return Array.from({ length: count }, (_, place) => {
    const feeling = [between(-1, 1, random), between(-1, 1, random)];
    const [valence, arousal] = feeling.map((value) => 5 + 4 * value);
    return { ...voice(1, () => feeling), ratings: [{ begin: 0, end: 1e6, group: `${place}`, valence, arousal }] };
  });
}

const fromClips = affect.teach(clips(30), teaching);

test('a clip is judged on the scale of the examples, whatever its gain', async () => {
  const { parameters, report } = await fromClips;
  expect(affect.shape.parse(parameters)).toEqual(parameters);
  expect(Math.min(report.valence.correlation, report.arousal.correlation)).toBeGreaterThan(0.9);
  const [loud, quiet] = await Promise.all(
    [0.5, 0.005].map((gain) =>
      affect.applyWhole(
        parameters,
        voice(1, () => [-0.6, 0.6], gain),
      ),
    ),
  );
  expect(loud.label).toBe('negative active');
  expect(Math.abs(loud.affect.valence - 2.6) + Math.abs(loud.affect.arousal - 7.4)).toBeLessThan(1.5);
  expect(quiet.affect.arousal).toBeCloseTo(loud.affect.arousal, 2);
});

test('clips teach the tracker too, which holds its level through a silence', async () => {
  const material = voice(16, (time) => [0, time < 10 ? 0.8 : -0.8]);
  material.samples.fill(0, 3 * SAMPLE_RATE, 6 * SAMPLE_RATE);
  const { arousal } = (await affect.apply((await fromClips).parameters, material, () => {})).curves;
  expect(arousal).toMatchObject({ step: 100_000, range: [1, 9], axis: 'arousal', values: { length: 160 } });
  expect(Math.min(...arousal.values.slice(0, 85))).toBeGreaterThan(5.5);
  expect(Math.max(...arousal.values.slice(115))).toBeLessThan(3.5);
});

test('from annotators’ curves it learns how late they are, and takes no unrated time for neutral', async () => {
  const moods = (seed) => (time) =>
    [0, 100].map((axis) => between(-1, 1, seeded(seed + axis + Math.floor(time / 3.1))));
  const [feeling, other] = [moods(0), moods(500)];
  let contents = NO_CONTENTS;
  for (const [id, [axis, offset]] of [
    ['valence', 0.1],
    ['arousal', 0.1],
    ['valence', -0.1],
    ['arousal', -0.1],
  ].entries()) {
    const track = { id, position: id, curve: { step: 100_000, values: [], range: [-2, 2], axis } };
    const values = Array.from({ length: 1500 }, (_, at) => feeling(10 + at / 10 - 2)[id % 2] + offset);
    contents = applyChanges(contents, [added('tracks', track), ...drawCurve(contents, track, { first: 100, values })]);
  }
  const traces = tracesIn(contents).map((trace) => ({ ...trace, group: `${trace.begin}` }));
  expect([traces[0].begin, traces.at(-1).end, traces.length]).toEqual([10e6, 160e6, 10]);
  const { parameters, report } = await affect.teach([{ ...voice(162, feeling), traces }], teaching);
  expect(parameters.arousal.windows.delay).toBe(2);
  expect(report.arousal.correlation).toBeGreaterThan(0.85);

  const { curves } = await affect.apply(parameters, voice(20, other), () => {});
  for (const [at, { values }] of [curves.valence, curves.arousal].entries()) {
    expect(
      likenessOf(
        values.slice(20),
        values.map((_, step) => other(step / 10)[at]),
      ).concordance,
    ).toBeGreaterThan(0.85);
  }
});

test('estimates that run against the ratings give a level curve, never one upside down', () => {
  const truths = Array.from({ length: 400 }, (_, step) => Math.sin(step / 10));
  const levels = fitLevels(
    truths.map((truth) => -truth),
    truths,
    [-1, 1],
  );
  expect(decodeLevels(levels, [-1, -1, -1])).toEqual(decodeLevels(levels, [1, 1, 1]));
});

test('too few examples, examples that are all alike, and silence each get a sentence', async () => {
  await expect(affect.teach(clips(4), teaching)).rejects.toThrow('at least 10 rated examples, and has 4');
  const alike = clips(10).map((clip) => ({ ...clip, ratings: [{ ...clip.ratings[0], valence: 5 }] }));
  await expect(affect.teach(alike, teaching)).rejects.toThrow('differ in valence, and all have 5');
  await expect(
    affect.applyWhole(
      (await fromClips).parameters,
      voice(1, () => [0, 0], 0),
    ),
  ).resolves.toEqual({ label: '', confidence: null, warning: expect.stringContaining('voice.wav is silent') });
});
