import { describe, expect, test } from 'vitest';
import { audioSaliency, dominantModulation } from './audio.ts';
import { curveOf, fuse } from './curves.ts';
import { keyFrames } from './key-frames.ts';
import { SaliencyMapper } from './saliency-map.ts';
import { heatOf, visualSaliency } from './visual.ts';

const tone = (hertz, level) => (n) => level * Math.sin((2 * Math.PI * hertz * n) / 16_000);
const soundOf = (seconds, sample) => ({
  duration: seconds * 1e6,
  async *samples() {
    yield new Float32Array(seconds * 16_000).map((_, n) => sample(n));
  },
});
const most = (curve, from, to) => Math.max(...curve.subarray(from * 25, to * 25));

describe('sound', () => {
  test.each([250, 1150, 5100])('the dominant band gives the amplitude and frequency of a tone of %i Hz', (hertz) => {
    const samples = new Float32Array(1000).map((_, n) => tone(hertz, 0.4)(n) + tone(2650, 0.005)(n) + 0.3);
    const { amplitude, frequency } = dominantModulation(samples, 100, new Float32Array(8));
    expect(amplitude).toBeCloseTo(0.4, 1);
    expect((frequency * 16_000) / (2 * Math.PI) / hertz).toBeCloseTo(1, 1);
  });

  test('a brief sound stands out of a hum at any level of recording, and silence is flat', async () => {
    for (const level of [0.02, 0.5]) {
      const sample = (n) => tone(200, level / 10)(n) + (n >= 80_000 && n < 83_200 ? tone(1500, level)(n) : 0);
      const curve = await audioSaliency(soundOf(10, sample), () => {});
      expect(most(curve, 5, 5.2)).toBeGreaterThan(0.6);
      expect(Math.max(most(curve, 0.2, 4.9), most(curve, 5.3, 9.8))).toBeLessThan(0.05);
    }
    expect(
      most(
        await audioSaliency(
          soundOf(2, () => 0),
          () => {},
        ),
        0,
        2,
      ),
    ).toBe(0);
  });
});

describe('picture', () => {
  function paint({ width, height, data }, colourAt) {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colourAt(x, y), 3 * (y * width + x));
  }
  const grey = (level) => [level, level, level];
  const inSpot = (x, y, left = 40) => x >= left && x < left + 5 && y >= 10 && y < 15;
  const bars = (place) => grey(place % 4 < 2 ? 60 : 190);

  test.each([
    ['intensity', [(x, y) => grey(inSpot(x, y) ? 220 : 100)]],
    ['colour', [(x, y) => (inSpot(x, y) ? [200, 58, 58] : grey(100))]],
    ['orientation', [(x, y) => bars(inSpot(x, y) ? y : x)]],
    ['motion', [39, 40].map((left) => (x, y) => grey(inSpot(x, y, left) || inSpot(x, y, 10) ? 220 : 100))],
  ])('what differs in %s alone is hottest', (_, frames) => {
    const mapper = new SaliencyMapper({ width: 1280, height: 720 });
    frames.forEach((colourAt, n) => {
      paint(mapper.image, colourAt);
      mapper.see(n * 40_000);
    });
    const heat = heatOf(mapper);
    const hottest = heat.indexOf(Math.max(...heat));
    expect(Math.hypot((hottest % 64) - 42, Math.floor(hottest / 64) - 12)).toBeLessThan(5);
  });

  test('a movement counts, and a cut does not', async () => {
    const sceneAt = (time) => (x, y) =>
      grey(inSpot(x, y, time > 6 && time < 7 ? 10 + 30 * (time - 6) : time < 3 ? 40 : 10) ? 220 : 100);
    async function* frames() {
      for (let n = 0; n < 750; n++)
        yield { begin: n * 4e4, end: (n + 1) * 4e4, draw: (image) => paint(image, sceneAt(n / 25)) };
    }
    const curve = await visualSaliency({ duration: 30e6, width: 640, height: 360, frames }, () => {});
    expect(most(curve, 6.4, 6.6)).toBeGreaterThan(0.5);
    expect(most(curve, 2, 4)).toBeLessThan(0.05);
  });
});

test('fusion is the weighted mean of the curves that there are', () => {
  const [audio, text] = [curveOf([1, 0, 0.5]), { step: 80_000, values: [0.2] }];
  expect(fuse({ audio, text }, { audio: 0.25, visual: 1, text: 0.75 }).values).toEqual([0.4, 0.15, 0.125]);
  expect(fuse({ audio }, { audio: 0, visual: 1, text: 1 }).values).toEqual([0, 0, 0]);
});

test('key frames are the highest peaks that lie apart, in order of time', () => {
  const bumps = { 100: 0.5, 400: 1, 440: 0.9, 700: 0.7, 900: 0.2 };
  const level = (step) => Math.max(...Object.entries(bumps).map(([at, top]) => top - Math.abs(step - at) / 20), 0);
  const curve = curveOf(Array.from({ length: 1000 }, (_, step) => level(step)));
  expect(keyFrames(curve, 3).map(({ time }) => time / 40_000)).toEqual([100, 400, 700]);
  expect(keyFrames(curveOf([0, 0, 0]), 3)).toEqual([]);
});
