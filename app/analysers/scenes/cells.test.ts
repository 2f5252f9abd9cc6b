import { expect, test } from 'vitest';
import { paint } from '../faces/pictures.fixture.ts';
import { colourCells, gradientCells, motionCells } from './cells.ts';
import { CELL } from './glimpse.ts';
import { lineCells } from './lines.ts';

const SIDE = 40;
const ACROSS = SIDE / CELL;
const grey = (levelAt) => paint(SIDE, SIDE, (x, y) => Array(3).fill(levelAt(x, y)));
const middleOf = ({ data, width }) => [...data.subarray((5 * ACROSS + 5) * width, (5 * ACROSS + 6) * width)];
const near = (digits, ...values) => values.map((value) => expect.closeTo(value, digits));

test('a ramp puts its slope in its own direction', () => {
  expect(middleOf(gradientCells({ image: grey((x) => 4 * x) }))).toEqual(near(3, 4, 0, 0, 0, 0, 0, 0, 0));
  expect(middleOf(gradientCells({ image: grey((_, y) => 200 - 2 * y) }))).toEqual(near(3, 0, 0, 0, 0, 0, 0, 2, 0));
});

test('colour is luma and its differences from red and blue', () => {
  const image = paint(SIDE, SIDE, () => [255, 0, 0]);
  expect(middleOf(colourCells({ image }))).toEqual(near(3, 0.299, 2 * 0.701, 2 * -0.299));
});

test.each([0.06, 0.12])('motion over %f s gives the same speed', (seconds) => {
  const at = (time) => grey((x, y) => 128 + 60 * Math.sin((x - 8 * time) / 2) + 60 * Math.sin((y + 4 * time) / 2));
  const [across, down] = middleOf(motionCells({ image: at(0), later: { image: at(seconds), seconds } }));
  expect([Math.sinh(across) / 8, Math.sinh(down) / 4]).toEqual(near(0.5, 1, -1));
});

test('a seam is a line from end to end, and the rim of a disc is none', () => {
  const marked = (levelAt) =>
    [...lineCells({ image: grey(levelAt) }).data.entries()].filter(([, value]) => value > 0).map(([at]) => at);
  expect(marked((x) => (x < 20 ? 60 : 90))).toEqual(Array.from({ length: ACROSS }, (_, row) => 2 * (row * ACROSS + 5)));
  expect(marked((x, y) => (Math.hypot(x - 20, y - 20) < 12 ? 0 : 255))).toEqual([]);
});
