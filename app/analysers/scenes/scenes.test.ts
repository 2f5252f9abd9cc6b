import { describe, expect, test } from 'vitest';
import { span } from '../../annotation/time.ts';
import { accuracyOf } from '../../teaching/report.ts';
import { film, LOOKS } from './films.fixture.ts';
import { scenes } from './scenes.ts';

const quietly = () => {};
const teach = (...sources) => scenes.teach(sources, { seed: 1, progress: quietly });
const found = async (model, source) =>
  (await scenes.apply(model, source, quietly)).segments.map(({ begin, end, label }) => [begin / 1e6, end / 1e6, label]);
const shot = (kind, seed, label = kind) => ({ seconds: 1, look: LOOKS[kind](seed), label });
const slides = (...shots) => film(shots, 1);
const SEEDS = [0, 1, 2, 3];

describe('taught from still pictures', async () => {
  const taught = slides(
    ...SEEDS.flatMap((seed) => [shot('bars', seed), shot('bands', seed), shot('checks', seed, null)]),
  );
  const { parameters: model, report } = await teach(taught);

  test('reports every example once, with the background last', () => {
    expect(report).toMatchObject({
      labels: ['bands', 'bars'],
      counts: [
        [4, 0, 0],
        [0, 4, 0],
        [0, 0, 4],
      ],
    });
  });

  test('labels unseen shots from cut to cut, and leaves the background out', async () => {
    const shots = [shot('bands', 11), { ...shot('bars', 12), seconds: 0.7 }, shot('checks', 13), shot('bars', 14)];
    expect(await found(model, film(shots))).toEqual([
      [0, 1, 'bands'],
      [1, 1.7, 'bars'],
      [2.7, 3.7, 'bars'],
    ]);
  });

  test('judges one photograph, and is unsure of background', async () => {
    const verdict = await scenes.applyWhole(model, slides(shot('bars', 21)));
    expect(verdict.label).toBe('bars');
    expect(verdict.confidence).toBeGreaterThan(0.7);
    expect((await scenes.applyWhole(model, slides(shot('checks', 21)))).confidence).toBeLessThan(0.3);
    expect(await found(model, slides(shot('bands', 22)))).toEqual([[0, 1, 'bands']]);
  });

  test('the same seed gives the same model, and only a whole model is taken', async () => {
    expect((await teach(taught)).parameters).toEqual(model);
    expect(scenes.shape.safeParse(model).success).toBe(true);
    const [first, ...rest] = model.vocabularies;
    const broken = [
      { labels: ['bars'] },
      { vocabularies: rest },
      { vocabularies: [{ ...first, dictionary: { ...first.dictionary, width: 1 } }, ...rest] },
    ];
    for (const change of broken) expect(scenes.shape.safeParse({ ...model, ...change }).success).toBe(false);
  });
});

test('finds an event by its motion alone, inside one long shot', async () => {
  /** Checks that drift to the right during the spans, in seconds. */
  const drifting = (seconds, events) => {
    const travelled = (time) => events.reduce((sum, [begin, end]) => sum + Math.max(0, Math.min(time, end) - begin), 0);
    const look = (x, y, time) => LOOKS.checks(0)(x - 0.06 * travelled(time), y);
    const stretch = ([begin, end]) => ({ ...span(begin * 1e6, end * 1e6), group: `${begin}`, label: 'drift' });
    const rests = events.map(([, end], index) => [end, events[index + 1]?.[0] ?? seconds]);
    return { ...film([{ seconds, look }]), examples: events.map(stretch), background: rests.map(stretch) };
  };
  const { parameters, report } = await teach(
    drifting(18, [
      [0, 1],
      [5, 6],
      [10, 11],
    ]),
  );
  expect(accuracyOf(report)).toBe(1);
  const [event, ...others] = await found(parameters, drifting(6, [[3, 4.5]]));
  expect([event, ...others]).toEqual([[expect.closeTo(3, 0), expect.closeTo(4.5, 0), 'drift']]);
});

test('blank pictures give a sound model that is sure of nothing', async () => {
  const blank = (label) => ({ seconds: 1, look: () => [0, 0, 0], label });
  const { parameters } = await teach(slides(...[...'aaabbb'].map(blank)));
  expect(scenes.shape.safeParse(parameters).success).toBe(true);
  expect((await scenes.applyWhole(parameters, slides(blank()))).confidence).toBeCloseTo(0.5, 1);
});

test('says how many examples are missing before it decodes, and names one that has no picture', async () => {
  const few = slides(shot('bars', 0), ...SEEDS.map((seed) => shot('bands', seed)));
  await expect(teach(few)).rejects.toThrow('add 2 more of “bars”');
  expect(few.opened).toEqual([]);
  const late = [60, 61].map((time) => ({ ...span(time * 1e6, 62e6), group: '', label: 'bars' }));
  await expect(teach({ ...few, examples: [...few.examples, ...late] })).rejects.toThrow(
    /^film.mp4 has no picture at 0?1:0/,
  );
});
