import { expect, test } from 'vitest';
import { between, seeded } from '../../learning/random.ts';
import { layOut, phoneBeats, stepAt, withPauses } from './script.ts';
import { inTurn, sentencesOf } from './sentences.ts';

const timed = (text) => text.split(' ').map((label, place) => ({ begin: place * 1e5, end: (place + 1) * 1e5, label }));

test('phones are told from words and from spelt letters', () => {
  expect(phoneBeats(timed('b IH1 N')).map(({ units }) => units)).toEqual([['B'], ['IH'], ['N']]);
  expect([phoneBeats(timed('B D F')), phoneBeats(timed('ah bin'))]).toEqual([null, null]);
});

test('any words, overlapping or not, become states that fill the time in order', () => {
  const random = seeded(1);
  for (let trial = 0; trial < 200; trial++) {
    const words = Array.from({ length: 1 + (trial % 9) }, () => {
      const begin = Math.floor(between(0, 3e6, random));
      return { begin, end: begin + 1 + Math.floor(between(0, 5e5, random)), label: 'a' };
    });
    const beats = withPauses(
      inTurn(words).map((word) => ({ ...word, units: ['EY'] })),
      4e6,
    );
    expect(beats.map(({ begin }) => begin)).toEqual([0, ...beats.slice(0, -1).map(({ end }) => end)]);
    const edges = layOut(beats, () => 0.1 + random());
    expect([edges, edges.at(-1)]).toEqual([edges.toSorted(), stepAt(4e6)]);
  }
});

test('a sentence ends at a long pause, and its margins hold no other word', () => {
  const words = [...timed('one two .'), { begin: 2e6, end: 2.2e6, label: 'three' }];
  const brief = sentencesOf(words, 2.3e6).map((each) => [each.begin, each.end, each.words.length]);
  expect(brief).toEqual([
    [0, 6e5, 2],
    [1.6e6, 2.3e6, 1],
  ]);
});
