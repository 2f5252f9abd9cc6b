import fc from 'fast-check';
import { expect, test } from 'vitest';
import { presenceOf } from './presence.ts';
import { pool, ratesOf, score } from './score.ts';
import { bySecond, someTurns, turns, WHOLE } from './turns.fixture.ts';
import { turnsOf } from './turns.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const orders = (items) =>
  items.length === 0 ? [[]] : items.flatMap((item, n) => orders(items.toSpliced(n, 1)).map((rest) => [item, ...rest]));

test('DER, purity and coverage are what counting second by second gives, under the best of all pairings', () => {
  const [ours, theirs] = [[...'ABC'], [...'xyz']];
  fc.assert(
    fc.property(someTurns(...ours), someTurns(...theirs), (reference, hypothesis) => {
      const [truth, guess] = [bySecond(reference), bySecond(hypothesis)];
      const shared = (one, other) => truth.filter((set, n) => set.includes(one) && guess[n].includes(other)).length;
      const right = Math.max(...orders(theirs).map((order) => sum(ours.map((one, n) => shared(one, order[n])))));
      const over = (measure) => 1e6 * sum(truth.map((set, n) => measure(set.length, guess[n].length)));
      const { components, matrix } = score(reference, hypothesis, { uem: WHOLE });
      expect(components).toMatchObject({
        total: over((heard) => heard),
        miss: over((heard, found) => Math.max(0, heard - found)),
        falseAlarm: over((heard, found) => Math.max(0, found - heard)),
        confusion: over(Math.min) - 1e6 * right,
        pureTime: 1e6 * sum(theirs.map((other) => Math.max(...ours.map((one) => shared(one, other))))),
        coveredTime: 1e6 * sum(ours.map((one) => Math.max(...theirs.map((other) => shared(one, other))))),
      });
      const rows = matrix.times.slice(0, -1);
      expect(sum(rows.map(sum))).toBeCloseTo(components.total);
      expect(sum(rows.map((row) => row.at(-1)))).toBeCloseTo(components.miss);
      expect(sum(matrix.times.at(-1))).toBeCloseTo(components.falseAlarm);
      expect(sum(rows.map((row, n) => row[matrix.partners[n]] ?? 0))).toBeCloseTo(1e6 * right);
    }),
  );
});

test('without a UEM, a false alarm outside the reference counts', () => {
  const { components, region } = score(turns('5-10 A'), turns('0-10 x'));
  expect([ratesOf(components).der, region]).toEqual([100, [{ begin: 0, end: 10e6 }]]);
});

test('pooling adds times before it divides', () => {
  const parts = [score(turns('0-9 A'), turns('0-9 x')), score(turns('0-1 A'), [])].map(({ components }) => components);
  expect(ratesOf(pool(parts))).toMatchObject({ der: 10, jer: 50 });
});

test('a boundary is found once, and only within the tolerance', () => {
  const { components } = score(
    turns('0-4 A, 4-8 B, 8-12 A'),
    turns('0-3.9 x, 3.9-4.1 y, 4.1-8.3 z, 8.3-10 x, 10-12 x'),
  );
  expect(ratesOf(components)).toMatchObject({ boundaryPrecision: 100 / 3, boundaryRecall: 50 });
});

test('a transcript is refused rather than paired', () => {
  const words = Array.from({ length: 2001 }, (_, n) => ({ begin: n, end: n + 1, label: `word ${n}` }));
  expect(() => score(words, words)).toThrow('too many to be people');
});

test("a person's time counts once where their labels overlap", () => {
  const faces = { ...turnsOf(turns('0-4 face-1, 2-6 face-2')), labels: ['Ana', 'Ana'] };
  expect(presenceOf(turnsOf(turns('0-1 Ana, 1-3 Ben')), faces)).toEqual([
    { name: 'Ana', heard: 1e6, seen: 6e6 },
    { name: 'Ben', heard: 2e6, seen: 0 },
  ]);
});
