import { expect, test, vi } from 'vitest';
import { boxAt } from '../../annotation/box.ts';
import { fromSeconds, span, toSeconds } from '../../annotation/time.ts';
import { centreOf } from '../faces/areas.ts';
import { findSources } from './find-sources.ts';
import { ball, GREEN, mallet, muted, pendulum, RED, shaker, toyScene } from './toys.fixture.ts';

vi.setConfig({ testTimeout: 60_000 });

const [LEFT, RIGHT] = [
  { x: 0.25, y: 0.55 },
  { x: 0.75, y: 0.55 },
];

/** Each activity as its label, its side and its times in seconds. */
async function found(scene, within = span(0, scene.picture.duration)) {
  return (await findSources(scene, within)).map(({ label, boxes, begin, end }) => {
    const side = centreOf(boxAt(boxes, (begin + end) / 2)).x < 0.5 ? 'left' : 'right';
    return { source: `${label} ${side}`, begin: toSeconds(begin), end: toSeconds(end) };
  });
}
const sourcesIn = async (scene) => [...new Set((await found(scene)).map(({ source }) => source))];

test.each([
  ['a shaker', shaker, 0],
  ['a bouncing ball', ball, 0],
  ['a shaker that is heard late', shaker, 0.2],
  ['a mallet that is heard early', mallet, -0.2],
])('%s is found, and not the pendulum that moves more', async (_, toy, delay) => {
  const scene = toyScene([toy(RIGHT, RED, [0.5, 1, 1.7]), pendulum(LEFT, GREEN, 1.1)], 2.4, { delay, frameRate: 30 });
  expect(await sourcesIn(scene)).toEqual(['source-1 right']);
});

test('sources that take turns each get their own time, within the span that is searched', async () => {
  const scene = toyScene([shaker(LEFT, RED, [0.2, 1.3, 1.8]), shaker(RIGHT, GREEN, [3.2, 3.8])], 4.6);
  const [first, second, ...rest] = await found(scene, span(fromSeconds(1), fromSeconds(4.6)));
  expect([first.source, second.source, ...rest]).toEqual(['source-1 left', 'source-2 right']);
  [1.3, 2.13, 3.2, 4.13].forEach((time, index) => {
    expect(Math.abs([first.begin, first.end, second.begin, second.end][index] - time)).toBeLessThan(0.25);
  });
});

test('nothing is found in silence, in steady noise, or in a still picture', async () => {
  const [rattling, hiss] = [shaker(LEFT, RED, [0.3, 0.9]), { ...shaker(RIGHT, RED, []), amplitudeAt: () => 0.1 }];
  expect(await found(toyScene([muted(rattling)], 1.6))).toEqual([]);
  expect(await found(toyScene([muted(rattling), hiss], 1.6))).toEqual([]);
  expect(await found(toyScene([{ ...rattling, placeAt: () => LEFT }], 1.6))).toEqual([]);
});
