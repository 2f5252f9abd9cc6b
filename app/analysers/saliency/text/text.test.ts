import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeWords, unwrittenWords } from './place-words.ts';
import { isEnglish, weighWords } from './tagger.ts';
import { transcriptIn } from './transcript.ts';
import { sentencesOf, wordsOf } from './words.ts';

/** Ten seconds of envelope, loud in the given spans of seconds. */
const envelopeOf = (...loud) =>
  new Float32Array(1000).map((_, frame) =>
    loud.some(([from, to]) => frame >= from * 100 && frame < to * 100) ? 0.1 : 0.001,
  );
const inSeconds = (words) => words.map(({ begin, end, label }) => [begin / 1e6, end / 1e6, label]);

test('names weigh most, then nouns, then verbs and adjectives, then stop words', () => {
  const sentences = [
    'The old captain followed Walter to Ouagadougou.',
    'Hildy, somebody is here!',
    'WHERE IS WALTER GOING?',
  ];
  expect(weighWords(sentences.map(wordsOf))).toEqual([
    [0.2, 0.3, 0.4, 0.3, 1, 0.2, 1],
    [1, 0.2, 0.2, 0.2],
    [0.2, 0.2, 1, 0.3],
  ]);
});

test.each([
  ['Hildy!', true],
  ['Barack Obama visited Paris. Angela Merkel arrived.', true],
  ['WHICH PLANET IS THE LARGEST IN THE SOLAR SYSTEM?', true],
  ['Bonjour, comment allez-vous Marie ? Je ne sais pas où il est.', false],
  ['Ik heb geen idee waar hij is, maar we moeten hem in de stad vinden.', false],
  ['Guten Tag, wie geht es Ihnen? Was will er in Berlin?', false],
  ['No sé dónde está Pedro, pero me dijo que iba a la ciudad.', false],
  ['Привет', false],
  ['今日は東京へ行きます', false],
])('"%s" is English: %s', (text, expected) => expect(isEnglish(wordsOf(text))).toBe(expected));

test('what is shown and not said is no word, and a title ends no sentence', () => {
  const words = wordsOf('- JOHN: [door slams] ♪ "Mr. Bell\'s here!" (sighs)\nSo am I. Go');
  const sentences = sentencesOf(words.map((label, n) => ({ begin: n, end: n + 1, label })));
  expect(sentences.map((each) => each.map(({ label }) => label).join(' '))).toEqual([
    "Mr. Bell's here!",
    'So am I.',
    'Go',
  ]);
});

test('words lie on the speech inside their cue, with the pause at the comma', () => {
  const cues = [{ begin: 1e6, end: 6e6, text: 'Tell me now, is he in?' }];
  const words = inSeconds(placeWords(cues, envelopeOf([2, 2.9], [4, 5]), 10e6));
  expect(words.map(([, , label]) => label)).toEqual(['Tell', 'me', 'now,', 'is', 'he', 'in?']);
  expect([words[0][0], words[2][1], words[3][0], words[5][1]]).toEqual([2, 2.9, 4, 5]);
});

test('with no sound, words share their cue, as far as the recording goes', () => {
  const cues = [8, 12].map((begin) => ({ begin: begin * 1e6, end: (begin + 4) * 1e6, text: 'one two' }));
  expect(inSeconds(placeWords(cues, new Float32Array(), 10e6))).toEqual([
    [8, 9, 'one'],
    [9, 10, 'two'],
  ]);
});

test('every word is placed once, in order and inside its cue, whatever the sound', () => {
  const bursts = fc.array(fc.tuple(fc.nat(100), fc.nat(10)).map(([at, length]) => [at / 10, (at + length) / 10]));
  fc.assert(
    fc.property(
      bursts,
      fc.lorem({ maxCount: 12 }),
      fc.nat(5e6),
      fc.integer({ min: 1000, max: 5e6 }),
      (loud, text, begin, length) => {
        const words = placeWords([{ begin, end: begin + length, text }], envelopeOf(...loud), 10e6);
        expect(words.map(({ label }) => label)).toEqual(wordsOf(text));
        const times = [begin, ...words.flatMap((word) => [word.begin, word.end]), begin + length];
        expect(times).toEqual(times.toSorted((a, b) => a - b));
      },
    ),
  );
});

test('sound that no cue covers is kept whole too, unless it runs on like music', () => {
  const written = [{ begin: 1e6, end: 1.5e6, label: 'Go' }];
  expect(inSeconds(unwrittenWords(envelopeOf([1, 1.5], [2, 3], [4, 9.5]), written, 10e6))).toEqual([[2, 3, '']]);
});

test('talk that never pauses is broken at its briefest gaps', () => {
  const words = unwrittenWords(envelopeOf([1, 4], [4.06, 8]), [], 10e6);
  expect(words.map(({ end }) => end)).toEqual([4e6, 8e6]);
});

test('the transcript is a track named as one, or voices that mostly carry words', () => {
  const track = (name, role, ...notes) => ({
    name,
    role,
    segments: notes.map((note) => ({ begin: 0, end: 1, label: 'A', note })),
  });
  const remarks = track('voices', 'voices', 'check this', '', '');
  expect(transcriptIn([remarks, track('gestures', 'other', '')])).toBeNull();
  expect(transcriptIn([track('voices', 'voices', 'Hello')]).cues).toMatchObject([{ voice: 'A', text: 'Hello' }]);
  expect(transcriptIn([remarks, track('Transcript', 'other', '')]).source).toBe('the track “Transcript”');
  expect(() => transcriptIn([track('tier', 'other', '')], 'lines')).toThrow(
    'no track "lines" with words in it: choose among tier',
  );
});
