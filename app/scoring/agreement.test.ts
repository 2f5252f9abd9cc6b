import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alpha, Coincidences, kappa } from './agreement.ts';
import { compare } from './comparison.ts';
import { differencesOf } from './differences.ts';
import { runsOf } from './runs.ts';
import { bySecond, LENGTH, someTurns, turns, WHOLE } from './turns.fixture.ts';
import { turnsOf } from './turns.ts';

const runs = (segments) => runsOf(turnsOf(segments));
const pair = (first, second, region = WHOLE) => new Coincidences().add(runs(first), runs(second), region);
const mean = (values) => values.reduce((total, value) => total + Number(value), 0) / values.length;
/** How often a value drawn from one list differs from a value drawn from the other. */
const differByChance = (ones, others) => mean(ones.flatMap((one) => others.map((other) => one !== other)));
const annotator = someTurns('A', 'B', 'C').filter((segments) => segments.some(({ begin, end }) => end > begin));
const rules = { collar: 0, skipOverlap: false, matching: null, shortest: 0 };

test('a table of 20, 5, 10 and 15 has a kappa of 0.4 and an alpha of 13/33', () => {
  const times = pair(turns('0-25 yes'), turns('0-20 yes, 25-35 yes'), [{ begin: 0, end: 50e6 }]);
  expect(kappa(times)).toBeCloseTo(0.4, 12);
  expect(alpha([times])).toBeCloseTo(13 / 33, 12);
});

test('kappa and alpha are what drawing every pair of seconds gives, with silence and overlaps as categories', () => {
  fc.assert(
    fc.property(annotator, annotator, annotator, (...all) => {
      const coded = all.map((segments) => bySecond(segments).map(String));
      const differ = ([one, other]) => mean(coded[one].map((value, n) => value !== coded[other][n]));
      const couples = [
        [0, 1],
        [0, 2],
        [1, 2],
      ];
      const pairs = couples.map(([one, other]) => pair(all[one], all[other]));
      expect(kappa(pairs[0])).toBeCloseTo(1 - differ([0, 1]) / differByChance(coded[0], coded[1]), 9);
      expect(alpha(pairs)).toBeCloseTo(1 - mean(couples.map(differ)) / differByChance(coded.flat(), coded.flat()), 9);
    }),
  );
});

test('one category throughout gives no figure', () => {
  const times = pair(turns('0-40 A'), turns('0-40 A'));
  expect([kappa(times), alpha([times])]).toEqual([null, null]);
});

test('swapped names disagree, and swapped numbers do not', () => {
  const kappaOf = (first, second) => compare(turnsOf(turns(first)), turnsOf(turns(second)), turnsOf([]), rules).kappa;
  expect(kappaOf('0-5 Ana, 5-10 Ben', '0-5 Ben, 5-10 Ana')).toBe(-1);
  expect(kappaOf('0-5 voice-1, 5-10 voice-2', '0-5 voice-2, 5-10 voice-1')).toBe(1);
});

test("a label with no partner is not taken for the final track's label of that spelling", () => {
  const first = turnsOf(turns('0-9 voice-1'));
  const { wordings } = compare(first, turnsOf(turns('0-8 voice-2, 8-9 voice-1')), first, rules);
  expect(Object.fromEntries(wordings[1])).toEqual({ 'voice-2': 'voice-1', 'voice-1': 'voice-1-2' });
});

test('the differences cover just the seconds in which the sides disagree', () => {
  fc.assert(
    fc.property(annotator, annotator, (first, second) => {
      const { begins, ends } = differencesOf(runs(first), runs(second), WHOLE, 0);
      const covered = bySecond([...begins].map((begin, n) => ({ begin, end: ends[n], label: '' })));
      const [ours, theirs] = [bySecond(first), bySecond(second)];
      for (let n = 0; n < LENGTH; n++) expect(covered[n].length > 0).toBe(String(ours[n]) !== String(theirs[n]));
    }),
  );
});
