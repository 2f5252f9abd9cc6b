import { expect, test } from 'vitest';
import { chancesOf, fitSharpness } from './calibration.ts';

const confidence = (right, wrong) => {
  const classes = [...Array(right).fill(0), ...Array(wrong).fill(1)];
  return chancesOf(
    [1, -1],
    fitSharpness(
      classes.map(() => [1, -1]),
      classes,
    ),
  )[0];
};

test('the confidence is the share of right answers, with half an example more on each side', () => {
  expect(confidence(80, 19)).toBeCloseTo(0.805, 4);
  expect(confidence(4, 0)).toBeCloseTo(0.9, 4);
});

test('scores that mislead give no confidence, and keep their order', () => {
  expect(confidence(2, 8)).toBeCloseTo(0.5, 4);
  expect(confidence(2, 8)).toBeGreaterThan(0.5);
});
