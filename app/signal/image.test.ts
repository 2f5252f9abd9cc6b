import { expect, it } from 'vitest';
import { writePlanes } from './image.ts';

it.each([
  ['rgb', [0, 6, 2, 8, 4, 10]],
  ['bgr', [4, 10, 2, 8, 0, 6]],
])('writes %s planes, offset and then scaled', (order, expected) => {
  const planes = new Float32Array(6);
  writePlanes({ width: 2, height: 1, data: Uint8Array.of(1, 2, 3, 4, 5, 6) }, { order, offset: 1, scale: 2 }, planes);
  expect([...planes]).toEqual(expected);
});
