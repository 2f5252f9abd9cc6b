import { expect, test } from 'vitest';
import { meanDifference } from '../../signal/image.ts';
import { inverse, transform } from '../../signal/warp.ts';
import { around } from '../faces/areas.ts';
import { paint } from '../faces/pictures.fixture.ts';
import { followMouth } from './follow-mouth.ts';
import { UPRIGHT } from './head-pose.ts';
import { atSteadyRate, LIP_VIEW } from './mouth-rows.ts';

const SIDE = 400;
const skin = ({ x, y }) => 128 + 50 * Math.sin(5 * x) + 50 * Math.cos(4 * y);

/** A patterned face at `poseAt(seconds)`, and a detector whose landmarks are two pixels out, one way and then the other. */
async function follow(rate, poseAt) {
  let [pose, scans] = [null, 0];
  async function* frames() {
    for (let index = 0; index < 3 * rate; index++) {
      pose = poseAt(index / rate);
      const toFace = pose && inverse(pose);
      const draw = ({ width, height, data }, box) => {
        if (!toFace) return;
        const place = (x, y) => ({
          x: (box.x + (box.width * x) / width) * SIDE,
          y: (box.y + (box.height * y) / height) * SIDE,
        });
        data.set(paint(width, height, (x, y) => Array(3).fill(skin(transform(toFace, place(x, y))))).data);
      };
      yield { begin: Math.round((index * 1e6) / rate), end: Math.round(((index + 1) * 1e6) / rate), draw };
    }
  }
  const pane = { area: { x: 0, y: 0, width: 1, height: 1 }, input: { width: 1, height: 1 } };
  const detector = {
    easyHeight: 20,
    panes: () => [pane],
    paneAround: () => pane,
    async scan() {
      const jitter = scans++ % 2 ? 2 : -2;
      if (!pose) return [];
      const landmarks = UPRIGHT.map((point) => transform(pose, point)).map(({ x, y }) => ({ x: x + jitter, y }));
      return [{ area: around(pose.shift, 100, 130), landmarks, score: 0.9 }];
    },
  };
  const mouths = await Array.fromAsync(followMouth({ width: SIDE, height: SIDE, frames }, detector, LIP_VIEW));
  return { mouths, scans };
}

test.each([12, 30])('a tilted, nodding head gives one upright mouth at %i frames a second', async (rate) => {
  const poseAt = (time) => ({ cos: 50, sin: 8, shift: { x: 200 + 10 * time, y: 200 + 6 * Math.sin(7 * time) } });
  const { mouths, scans } = await follow(rate, poseAt);
  const { width, height, left, top, pixelsPerEyeDistance: scale } = LIP_VIEW;
  const upright = paint(width, height, (x, y) => Array(3).fill(skin({ x: left + x / scale, y: top + y / scale })));
  expect(mouths).toHaveLength(3 * rate);
  expect(scans).toBeLessThan(13);
  for (const mouth of mouths) expect(meanDifference(mouth.cut(), upright)).toBeLessThan(3);
});

test('frames without a face give nothing, and poses are not mixed across a cut', async () => {
  const at = (x) => ({ cos: 50, sin: 0, shift: { x, y: 200 } });
  const { mouths } = await follow(10, (time) => (time < 1 ? at(100) : time < 2 ? at(300) : null));
  expect(mouths.map(({ pose }) => Math.round(pose.shift.x / 10))).toEqual([
    ...Array(10).fill(10),
    ...Array(10).fill(30),
  ]);
});

test('a cut to a face that looks otherwise begins a new take, even in the same place', async () => {
  const { mouths } = await follow(10, (time) => ({ cos: time < 1 ? 50 : -50, sin: 0, shift: { x: 200, y: 200 } }));
  expect(mouths.map(({ since }) => since)).toEqual([...Array(10).fill(0), ...Array(20).fill(1e6)]);
});

test('uneven frames are brought to a steady rate', () => {
  const mouths = { times: Float64Array.of(10, 20, 60), rows: { data: Float32Array.of(1, 2, 6), width: 1 } };
  expect([...atSteadyRate(mouths, 0, 15, 6).data]).toEqual([1, 1.5, 3, 4.5, 6, 6]);
});
