import { beforeAll, describe, expect, test } from 'vitest';
import { fromSeconds, span, toSeconds } from '../../annotation/time.ts';
import { seeded } from '../../learning/random.ts';
import { accuracyOf } from '../../teaching/report.ts';
import { sounds } from './sounds.ts';

const RATE = 16_000;
const random = seeded(5);
const made = (seconds, wave) => Float32Array.from({ length: seconds * RATE }, (_, at) => wave(at / RATE));
const varied = (value) => value * (0.9 + 0.2 * random());
const KINDS = {
  beep: (hertz = varied(2000)) => made(0.2, (time) => 0.2 * Math.sin(2 * Math.PI * hertz * time)),
  hiss: () => made(1.5, () => 0.4 * (random() - 0.5)),
  rattle: (rate = varied(12)) => made(1.5, (time) => (random() - 0.5) * Math.exp(-12 * ((time * rate) % 1))),
};
/** Hummed syllables over a little noise. */
const talk = (seconds) =>
  made(seconds, (time) => {
    const phase = 2 * Math.PI * (140 * time + 3 * Math.sin(4.1 * time) + Math.sin(11 * time));
    const syllables = Math.max(0, Math.sin(23 * time) + 0.5 * Math.sin(7.3 * time));
    return 0.04 * syllables * (Math.sin(phase) + Math.sin(2 * phase) + Math.sin(4 * phase)) + 0.002 * (random() - 0.5);
  });

function source(data, known = {}) {
  const duration = fromSeconds(data.length / RATE);
  async function* samples() {
    for (let at = 0; at < data.length; at += 7001) yield data.slice(at, at + 7001);
  }
  return { name: 'take.wav', duration, sound: () => ({ duration, samples }), examples: [], background: [], ...known };
}
const stretch = (begin, end, more) => ({
  ...span(fromSeconds(begin), fromSeconds(end)),
  group: `${random()}`,
  ...more,
});
const clip = (label, data = KINDS[label]()) => source(data, { examples: [stretch(0, data.length / RATE, { label })] });

function scene(seconds, events) {
  const data = talk(seconds);
  const examples = events.map(([label, begin]) => {
    const sound = KINDS[label]();
    sound.forEach((sample, at) => (data[Math.round(begin * RATE) + at] += sample));
    return stretch(begin, begin + sound.length / RATE, { label });
  });
  return source(data, { examples });
}

const speech = source(talk(10)).sound();
const teach = (sources, progress = () => {}) =>
  sounds.teach(sources, { seed: 1, progress, speech: async () => speech });

async function expectFound(model, material, wanted = material.examples) {
  const { segments } = await sounds.apply(model, material, () => {});
  expect(segments.map(({ label }) => label)).toEqual(wanted.map(({ label }) => label));
  segments.forEach(({ begin, end, confidence }, at) => {
    expect(toSeconds(Math.max(Math.abs(begin - wanted[at].begin), Math.abs(end - wanted[at].end)))).toBeLessThan(0.31);
    expect(confidence).toBeGreaterThan(0.5);
  });
}

describe('taught from three clips of each sound, with no background', { timeout: 60_000 }, () => {
  const clips = Object.keys(KINDS).flatMap((label) => [clip(label), clip(label), clip(label)]);
  const shares = [];
  let model, report;
  beforeAll(async () => ({ parameters: model, report } = await teach(clips, (share) => shares.push(share))), 60_000);

  test('it reports on every example, and its progress only rises', () => {
    expect(report.counts.flat().reduce((sum, count) => sum + count)).toBe(9);
    expect(accuracyOf(report)).toBe(1);
    expect(shares).toEqual(shares.toSorted((first, second) => first - second));
  });

  test('it names new clips, however quiet, and with silence after them', async () => {
    for (const [label, make] of Object.entries(KINDS)) {
      const padded = new Float32Array(20 * RATE);
      padded.set(make().map((sample) => sample / 30));
      expect((await sounds.applyWhole(model, source(padded))).label).toBe(label);
    }
  });

  test('it finds short and long sounds over talk, and one across the seam of two blocks', async () => {
    await expectFound(
      model,
      scene(130, [
        ['beep', 3],
        ['rattle', 8],
        ['beep', 60],
        ['hiss', 119.2],
        ['rattle', 128.5],
      ]),
    );
  });

  test('silence holds no event, and a file without samples has no verdict', async () => {
    await expectFound(model, source(new Float32Array(3 * RATE)));
    await expectFound(model, source(new Float32Array(0)));
    await expect(sounds.applyWhole(model, source(new Float32Array(0)))).rejects.toThrow('take.wav has no sound.');
    expect((await sounds.applyWhole(model, source(Float32Array.of(0.1, NaN)))).confidence).toBeLessThan(1);
  });

  test('its shape takes it, and refuses one whose parts disagree', () => {
    expect(sounds.shape.safeParse(model).success).toBe(true);
    const { labels, selection, rescorer } = model;
    for (const change of [
      { labels: labels.slice(1) },
      { selection: { ...selection, features: selection.features.with(-1, 1e6) } },
      { rescorer: { ...rescorer, supports: rescorer.supports.slice(1) } },
    ]) {
      expect(sounds.shape.safeParse({ ...model, ...change }).success).toBe(false);
    }
  });

  test('the same seed gives the same model', async () => {
    expect(JSON.stringify((await teach(clips)).parameters) === JSON.stringify(model)).toBe(true);
  });
});

test(
  'one label is learnt against marked background, and unmarked time is not taken for that',
  { timeout: 60_000 },
  async () => {
    const taught = scene(
      60,
      Array.from({ length: 14 }, (_, at) => ['rattle', 14 + 3.3 * at]),
    );
    const background = [stretch(0, 4), stretch(4, 8), stretch(8, 12)];
    const { parameters, report } = await teach([{ ...taught, examples: taught.examples.slice(0, 3), background }]);
    expect(report.counts).toEqual([
      [3, 0],
      [0, 3],
    ]);
    await expectFound(parameters, taught);
  },
);

test('an example beyond the end of the sound is named', async () => {
  const late = source(talk(1), { examples: [stretch(4, 5, { label: 'beep' })] });
  const others = ['beep', 'beep', 'hiss', 'hiss', 'hiss'].map((label) => clip(label));
  await expect(teach([late, ...others])).rejects.toThrow('take.wav has no sound at 4 s, where “beep” is marked.');
});
