import { expect, test } from 'vitest';
import { Timeline } from '../annotation/timeline.ts';
import { heatMap, momentsOf } from './heat-map.ts';

const timeline = (...spans) =>
  Timeline.of(spans.map(([begin, end, label], id) => ({ id, begin: begin * 1e6, end: end * 1e6, label })));
const heard = timeline([0, 40, 'a'], [40, 100, 'b']);
const seen = timeline([0, 10, 'X'], [10, 20, 'Y'], [20, 60, 'X'], [60, 100, 'Y']);

test.each([
  [
    'seconds',
    [
      [20, 40],
      [30, 10],
    ],
  ],
  [
    'rows',
    [
      [1 / 3, 2 / 3],
      [0.75, 0.25],
    ],
  ],
  [
    'columns',
    [
      [0.4, 0.8],
      [0.6, 0.2],
    ],
  ],
  [
    'max',
    [
      [0.4, 0.8],
      [0.75, 0.25],
    ],
  ],
])('gives %s, with the longest voice first', (measure, values) => {
  expect(heatMap(heard, seen, measure)).toMatchObject({ rows: ['b', 'a'], columns: ['X', 'Y'], values });
});

test('the moments behind a cell add up to it, the longest first', () => {
  expect(momentsOf(heard, 'a', seen, 'X')).toEqual([
    { begin: 20e6, end: 40e6 },
    { begin: 0, end: 10e6 },
  ]);
});
