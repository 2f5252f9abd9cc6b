import { describe, expect, it } from 'vitest';
import { span } from '../../../annotation/time.ts';
import { paint } from '../pictures.fixture.ts';
import { Cuts } from './cuts.ts';

const FRAME = 40_000;

/** Smooth blotches, different for each seed, which can be panned, lit and mixed. */
function scene(seed, { pan = 0, light = 0, gain = 1 } = {}) {
  const wave = (x, y, turn) => Math.sin(x * Math.cos(turn) * 0.45 + y * Math.sin(turn) * 0.45 + seed * 7);
  return (x, y) =>
    [0, 1, 2].map((channel) => {
      const level =
        110 + 45 * wave(x + pan, y, seed * 1.1 + channel * 0.3) + 45 * wave((x + pan) / 3, y / 2, seed * 2.3);
      return gain * level + light;
    });
}

/** The frames on which shots begin. */
function shotsOf(count, sceneAt) {
  const cuts = new Cuts();
  for (let frame = 0; frame < count; frame++) {
    cuts.see(span(frame * FRAME, (frame + 1) * FRAME), paint(64, 36, sceneAt(frame)));
  }
  return cuts.finish().map(({ begin }) => begin / FRAME);
}

describe('cuts', () => {
  it('fall on the exact frame, even two frames apart or on the last', () => {
    const seedAt = (frame) => [0, 20, 22, 49].findLastIndex((begin) => frame >= begin) + 1;
    expect(shotsOf(50, (frame) => scene(seedAt(frame)))).toEqual([0, 20, 22, 49]);
  });

  it('are found in the dark', () => {
    expect(shotsOf(40, (frame) => scene(frame < 20 ? 1 : 2, { gain: 0.15 }))).toEqual([0, 20]);
  });

  it('are found between two pans, which are not cuts themselves', () => {
    const pan = (frame) => 5 * Math.max(0, frame - 10);
    expect(shotsOf(60, (frame) => scene(frame < 30 ? 1 : 2, { pan: pan(frame) }))).toEqual([0, 30]);
  });

  it.each([1, 4])('are not made by a white flash of %i frames', (length) => {
    expect(shotsOf(50, (frame) => scene(1, { light: frame >= 20 && frame < 20 + length ? 255 : 0 }))).toEqual([0]);
  });

  it('are not hidden by a flash', () => {
    expect(shotsOf(50, (frame) => scene(frame < 20 ? 1 : 2, { light: frame === 20 ? 255 : 0 }))).toContain(20);
  });

  it('are not made by a light that comes on', () => {
    expect(shotsOf(50, (frame) => scene(1, { gain: frame < 20 ? 0.5 : 1 }))).toEqual([0]);
  });

  it('are put once in a dissolve, near its middle', () => {
    const mixAt = (frame) => (x, y) => {
      const share = Math.min(1, Math.max(0, (frame - 40) / 20));
      return scene(1)(x, y).map((level, channel) => level * (1 - share) + scene(2)(x, y)[channel] * share);
    };
    const [, cut, ...others] = shotsOf(100, mixAt);
    expect(Math.abs(cut - 50)).toBeLessThanOrEqual(4);
    expect(others).toEqual([]);
  });

  it('give no shot where there is no frame', () => {
    expect(shotsOf(0, () => scene(1))).toEqual([]);
  });
});
