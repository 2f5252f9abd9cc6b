import { expect, test } from 'vitest';
import { scene } from '../lips/scene.fixture.ts';
import { joinIndexes } from './join-indexes.ts';

function join(indexes) {
  const tracks = Object.fromEntries(joinIndexes(indexes).map((track) => [track.name, track]));
  const grouping = tracks.voices?.segments.map(({ label }) => label.at(-1)).join('');
  return { ...tracks, grouping, links: tracks.people.cast.links.map(({ voice, face }) => voice + face) };
}
const touched = (index) => ({ ...index, replaces: null });

test.each([
  [25, 0],
  [29.97, 0.16],
  [12, -0.12],
  [60, 0.05],
])('at %d frames a second with the sound %d s late, only the lips that make a voice get it', (fps, delay) => {
  const { links, speaking } = join(scene({ speech: 'ABNABNAB', faces: 'SBMA', mouthing: 'M', fps, delay }));
  expect(links).toEqual(['aA', 'bB']);
  expect(speaking.segments.map(({ label, begin }) => label + Math.round(begin / 3e6))).toEqual([
    'A0',
    'B1',
    'A3',
    'B4',
    'A6',
    'B7',
  ]);
});

test('a voice split in two is merged, and keeps its embeddings and envelope', () => {
  const indexes = scene({ speech: 'ABABABAB', voices: 'ababcbcb', faces: 'AB' });
  const { grouping, voices, links } = join(indexes);
  expect([grouping, links]).toEqual(['12121212', ['voice-1A', 'voice-2B']]);
  expect(voices.segments.map(({ embedding }) => embedding.indexOf(Math.max(...embedding)))).toEqual([
    0, 1, 0, 1, 0, 1, 0, 1,
  ]);
  expect(voices.signal).toBe(indexes.voices.signal);
});

test('two people taken for one voice are parted, and a stray turn goes home', () => {
  expect(join(scene({ speech: 'ABCABCABC', voices: 'aacaacaac', faces: 'ABC' })).grouping).toBe('123123123');
  expect(join(scene({ speech: 'ABABABAB', voices: 'abababaa', faces: 'AB' })).grouping).toBe('12121212');
});

test('a number of speakers that was asked for is kept', () => {
  const indexes = scene({ speech: 'ABABABAB', voices: 'ababcbcb', faces: 'AB' });
  indexes.voices.replaces.origin.settings.speakers = 3;
  expect(join(indexes).voices).toBeUndefined();
});

test('one voice joins two faces that are never seen at once, unless the faces track was touched', () => {
  const indexes = scene({ speech: 'ABABABAB', faces: 'AB' });
  const [first, second] = indexes.faces.segments;
  indexes.faces.segments = [{ ...first, end: 12e6 }, second, { ...first, begin: 12e6, label: 'P' }];
  expect(join(indexes).faces.segments.map(({ label }) => label)).toEqual(['face-1', 'face-2', 'face-1']);
  expect(join({ ...indexes, faces: touched(indexes.faces) }).faces).toBeUndefined();
});

test('a touched voices track is linked as it stands', () => {
  const indexes = scene({ speech: 'ABABABABABAB', voices: 'abababcbcbcb', faces: 'AB' });
  const { voices, links } = join({ ...indexes, voices: touched(indexes.voices) });
  expect([voices, links]).toEqual([undefined, ['aA', 'bB', 'cA']]);
});

test('under sound from elsewhere nothing is repaired, and nobody is seen to speak', () => {
  const { voices, faces, speaking } = join(scene({ speech: 'ABABABAB', voices: 'ababcbcb', faces: 'AB', sound: 5 }));
  expect([voices, faces, speaking.segments]).toEqual([undefined, undefined, []]);
});

test('a narrator over a still face stays unlinked, though screen time alone would link them', () => {
  const indexes = scene({ speech: 'NNNN', faces: 'S' });
  expect(join(indexes).links).toEqual([]);
  expect(join({ ...indexes, faces: { ...indexes.faces, signal: undefined } }).links).toEqual(['nS']);
});

test('empty tracks and signals give no one', () => {
  expect(join(scene({ speech: '', faces: '' })).people.segments).toEqual([]);
});
