import { expect, test } from 'vitest';
import { deltas } from './deltas.ts';
import { pickColumns, sideBySide } from './rows.ts';
import { spectralShape } from './spectral-shape.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 4));

test('a flat spectrum, then one with half its energy at each end', () => {
  const { data } = spectralShape({ data: Float32Array.of(0, 0, 0, 0, -30, 0), width: 3 });
  expect([...data.subarray(0, 7)]).toEqual(near(Math.log(3), 0.5, Math.sqrt(1 / 6), 1, 0, Math.log(3), 0));
  expect([...data.subarray(7)]).toEqual(near(Math.LN2, 0.5, 0.5, 1, -10 - Math.log(2 / 3), Math.LN2, Math.sqrt(300)));
});

test('the deltas of a ramp are its slope', () => {
  const ramp = { data: Float32Array.of(0, 3, 6, 9, 12), width: 1 };
  const both = sideBySide([ramp, deltas(ramp)]);
  expect([...pickColumns(both, [1, 0]).data.subarray(4, 6)]).toEqual(near(3, 6));
});
