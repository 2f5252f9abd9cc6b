import { expect, test } from 'vitest';
import { meanDifference } from '../../signal/image.ts';
import { joinRows } from '../../signal/rows.ts';
import { compose, warp } from '../../signal/warp.ts';
import { paint } from '../faces/pictures.fixture.ts';
import { viewToFace } from '../lips/follow-mouth.ts';
import { jawView } from './album.ts';
import { selectMouths } from './selection.ts';
import { stitcher } from './stitch.ts';
import { centre } from './watch.ts';

const column = (...values) => ({ data: Float32Array.from(values), width: 1 });

test('mouths that really followed each other are preferred, until they go astray', () => {
  const album = column(0, 10, 20, 30, 11, 50, -40, -30);
  expect([...selectMouths(album, column(0, 11, 20, -40, -30))]).toEqual([0, 1, 2, 6, 7]);
});

test('a mouth from another light takes on that of the face, and keeps its lips', () => {
  const face = paint(160, 160, (x, y) => [100 + x / 2, 90 + y / 3, 80]);
  const [pose, view] = [{ cos: 48, sin: 6, shift: { x: 80, y: 70 } }, jawView(48)];
  const own = warp(face, compose(viewToFace(view), pose), view.width, view.height);
  const lit = (isOpen) =>
    paint(view.width, view.height, (x, y) => {
      const at = 3 * (Math.floor(y) * view.width + Math.floor(x));
      const isLips = isOpen && Math.abs(x - 43) < 12 && Math.abs(y - 26) < 4;
      return [0, 1, 2].map((channel) => own.data[at + channel] + 20 + x / 3 - (isLips ? 60 : 0));
    });
  const [stitch, target] = [stitcher(face, pose, view), { ...face, data: face.data.slice() }];
  stitch(lit(false), target);
  expect(target.data.every((level, at) => Math.abs(level - face.data[at]) <= 2)).toBe(true);
  stitch(lit(true), target);
  const middle = 3 * (70 * 160 + 80);
  expect(Math.abs(face.data[middle] - target.data[middle] - 60)).toBeLessThan(3);
  expect(meanDifference(face, target)).toBeLessThan(1);
});

test('a sentence is centred on the usual mouth, and each frame from side to side', () => {
  const mouthAt = (across, down) => {
    const level = (_, at) =>
      150 - 80 * Math.exp(-(((at % 24) - 12 - across) ** 2) / 30 - (Math.floor(at / 24) - 8 - down) ** 2 / 8);
    return { data: Float32Array.from({ length: 24 * 24 }, level), width: 24 * 24 };
  };
  const rows = joinRows([mouthAt(0.5, 1), mouthAt(1.5, 1)]);
  const { offsets } = centre({ times: Float64Array.of(0, 1), rows }, mouthAt(0, 0).data);
  [0.5, 1, 1.5, 1].forEach((pixels, at) => expect(18 * offsets.data[at]).toBeCloseTo(pixels, 1));
});
