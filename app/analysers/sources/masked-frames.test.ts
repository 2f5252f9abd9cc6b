import { expect, test, vi } from 'vitest';
import { fromSeconds, span, toSeconds, ZERO } from '../../annotation/time.ts';
import { Cutter } from './cut/cutter.ts';
import { planGroup } from './markings.ts';
import { maskedFrames } from './masked-frames.ts';
import { GREEN, isOn, muted, pendulum, RED, shaker, toyScene } from './toys.fixture.ts';

vi.setConfig({ testTimeout: 60_000 });

const seconds = (begin: number, end: number) => span(fromSeconds(begin), fromSeconds(end));
const rattling = shaker({ x: 0.25, y: 0.5 }, RED, [1.7, 2.1]);
const twin = muted(shaker({ x: 0.8, y: 0.5 }, RED, [1.8]));
const scene = toyScene([rattling, twin, pendulum({ x: 0.5, y: 0.85 }, GREEN, 1)], 3);
const box = { time: ZERO, x: 0.18, y: 0.38, width: 0.14, height: 0.24 };
const activities = [{ ...seconds(1.6, 2.4), label: 'shaker', boxes: [box] }];

/** For each frame of a span, how much of the mask and the toys is common to both. */
async function overlaps(markings, within, toys) {
  const shares: number[] = [];
  for await (const { begin, mask, cutOut } of maskedFrames(scene, markings, within)) {
    const centres = toys.map((toy) => toy.placeAt(toSeconds(begin)));
    let [both, either, shown] = [0, 0, 0];
    mask.forEach((level, pixel) => {
      const [x, y] = [
        ((pixel % cutOut.width) + 0.5) / cutOut.width,
        (Math.floor(pixel / cutOut.width) + 0.5) / cutOut.height,
      ];
      const isToy = centres.some((centre) => isOn(centre, x, y));
      both += Number(isToy && level === 255);
      either += Number(isToy || level > 0);
      shown += Number(cutOut.data[3 * pixel] > 0 !== level > 0);
    });
    expect(shown).toBe(0);
    shares.push(either === 0 ? 1 : both / either);
  }
  return shares;
}

test('the whole source is cut out while it is active, across groups, and neither its twin nor what moves beside it', async () => {
  const shares = await overlaps({ activities, strokes: [] }, seconds(1.6, 2.4), [rattling]);
  expect(shares).toHaveLength(20);
  expect(Math.min(...shares)).toBeGreaterThan(0.9);
  expect(await overlaps({ activities, strokes: [] }, seconds(2.4, 2.48), [])).toEqual([1, 1]);
});

test('a dab of object takes in the thing under it, on other frames too, and background takes it away', async () => {
  const stroke = (kind, x, radius) => ({
    ...seconds(1.6, 2.4),
    kind,
    time: fromSeconds(1.6),
    radius,
    points: [{ x, y: 0.5 }],
    carrier: null,
  });
  const later = seconds(2.2, 2.28);
  const both = await overlaps({ activities, strokes: [stroke('object', 0.8, 0.03)] }, later, [rattling, twin]);
  expect(Math.min(...both)).toBeGreaterThan(0.85);
  const [left] = await overlaps({ activities, strokes: [stroke('background', 0.25, 0.15)] }, seconds(1.6, 1.64), []);
  expect(left).toBe(1);
});

test('coherence is high where motion follows the sound, and low where other motion is diffused away', async () => {
  const near = toyScene([rattling, pendulum({ x: 0.45, y: 0.5 }, GREEN, 2)], 3);
  await using cutter = new Cutter(near);
  const { width, frames } = await cutter.cut(planGroup({ activities, strokes: [] }, 0));
  const { coherence } = frames.find(({ begin }) => begin === fromSeconds(1.88));
  const highest = (from, to) =>
    Math.max(...coherence.filter((_, pixel) => pixel % width >= from * width && pixel % width < to * width));
  expect(highest(0.2, 0.3)).toBeGreaterThan(200);
  expect(highest(0.4, 1)).toBeLessThan(highest(0.2, 0.3));
});

test('a group is cut the same whether it is reached by reading on or by seeking', async () => {
  const [first, second] = [0, 1].map((group) => planGroup({ activities, strokes: [] }, group));
  await using reading = new Cutter(scene);
  await using seeking = new Cutter(scene);
  await reading.cut(first);
  const masks = async (cutter) => Buffer.concat((await cutter.cut(second)).frames.map(({ mask }) => mask));
  expect((await masks(reading)).equals(await masks(seeking))).toBe(true);
});
