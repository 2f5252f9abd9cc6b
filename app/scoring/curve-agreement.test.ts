import { expect, test } from 'vitest';
import { consensusOf, intervalAlpha, likenessOf, meanWithout } from './curve-agreement.ts';

const series = (...rows) => rows.map((row) => Float64Array.from(row, (mark) => (mark === '.' ? NaN : Number(mark))));

test('alpha is that of Krippendorff’s worked example, which has gaps', () => {
  const consensus = consensusOf(series('123321412...', '1233224125.3', '.3332342251.', '12332441251.'));
  expect(intervalAlpha(consensus)).toBeCloseTo(0.849, 3);
});

test('a shift leaves the correlation whole and lowers the concordance', () => {
  // The variance is 2, and the means are 2 apart: 2 × 2 / (2 + 2 + 4).
  const { correlation, concordance } = likenessOf(...series('12345.9', '345679.'));
  expect(correlation).toBeCloseTo(1);
  expect(concordance).toBeCloseTo(0.5);
});

test('level curves, and curves that never meet, have no figures', () => {
  expect(likenessOf(...series('333', '333'))).toEqual({ correlation: null, concordance: null });
  expect(likenessOf(...series('12..', '..12'))).toEqual({ correlation: null, concordance: null });
  expect(intervalAlpha(consensusOf(series('12..', '..12')))).toBeNull();
});

test('time that someone has not rated does not pull the mean to zero', () => {
  const all = series('24..', '4.6.', '9...');
  expect([...consensusOf(all).mean]).toEqual([5, 4, 6, NaN]);
  expect([...meanWithout(consensusOf(all), all[0])]).toEqual([6.5, NaN, NaN, NaN]);
});
