import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTime, parseTime } from './timecode.ts';

test.each([
  ['83.5', 83.5e6],
  [' 1:23,5 ', 83.5e6],
  ['01:02:03.004', 3723.004e6],
  ['90:00', 5400e6],
  ['1:75', null],
  ['1:61:00', null],
  ['1e3', null],
  ['', null],
])('reads "%s"', (text, time) => expect(parseTime(text)).toBe(time));

test('rounding carries into the minute', () => {
  expect([formatTime(59_999_600), formatTime(59_999_600, 0), formatTime(1e6, 3, 'always')]).toEqual([
    '1:00.000',
    '0:59',
    '0:00:01.000',
  ]);
});

test('a time that is written reads back', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 4e11 }), (time) => void expect(parseTime(formatTime(time, 6))).toBe(time)),
  );
});
