import { expect, test } from 'vitest';
import { Envelope } from './envelope.ts';
import { flow, moveBack } from './optical-flow.ts';
import { rises, synchrony } from './synchrony.ts';

const wave = (length, at) => Float32Array.from({ length }, (_, n) => at(n));

test('the synchrony of two sinusoids is the cosine of the phase between them, and 0 at rest', () => {
  const sound = wave(500, (n) => Math.sin((2 * Math.PI * n) / 20));
  const motion = wave(100, (n) => 7 * Math.sin((2 * Math.PI * 4 * n) / 20));
  for (const start of [0, 3, 5, 10])
    expect(synchrony(motion, sound, start, 4)).toBeCloseTo(Math.cos((2 * Math.PI * start) / 20), 4);
  expect(synchrony(new Float32Array(9), sound, -8, 4)).toBe(0);
});

test('rises do not depend on the level, and silence has none', () => {
  const envelope = wave(50, (n) => 1 + Math.sin(n));
  const quiet = rises(
    envelope.map((value) => value / 1024),
    4,
  );
  rises(envelope, 4).forEach((rise, n) => expect(quiet[n]).toBeCloseTo(rise, 4));
  expect([...rises(new Float32Array(3), 1)]).toEqual([0, 0, 0]);
});

test('an envelope measures a tone in its band, mutes a hum, and does not depend on the chunks', () => {
  const stepsOf = (hertz, chunk) => {
    const [envelope, tone] = [
      new Envelope(16_000, 1000, 4000),
      wave(1600, (n) => Math.sin((2 * Math.PI * hertz * n) / 16_000)),
    ];
    for (let at = 0; at < tone.length; at += chunk) envelope.hear(tone.subarray(at, at + chunk));
    return envelope.steps.data;
  };
  expect(stepsOf(2000, 1600)[9]).toBeCloseTo(Math.SQRT1_2, 3);
  expect(stepsOf(50, 1600)[9]).toBeLessThan(0.04);
  expect(stepsOf(2000, 77)).toEqual(stepsOf(2000, 1600));
});

test('flow finds a known shift, and none is left once it is undone', () => {
  const plane = (x, y) => ({
    side: 16,
    values: wave(256, (n) => Math.sin(((n % 16) - x) / 3) * Math.cos(((n >> 4) - y) / 4)),
  });
  const [before, after, undone] = [plane(0, 0), plane(0.6, -0.4), plane(0, 0)];
  const window = { left: 3, top: 3, right: 13, bottom: 13 };
  const shift = flow(before, after, window, 1e-6);
  expect(shift).toEqual({ x: expect.closeTo(0.6, 1), y: expect.closeTo(-0.4, 1) });
  moveBack(after, shift, undone);
  expect(flow(before, undone, window, 1e-6)).toEqual({ x: expect.closeTo(0, 1), y: expect.closeTo(0, 1) });
});
