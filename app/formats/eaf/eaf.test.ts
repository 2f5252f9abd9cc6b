import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { awkwardTracks, contents } from '../tracks.fixture.ts';
import { breaches, DIALOGUE, edited, edits, shapes, tracksOf } from './eaf.fixture.ts';
import { eaf } from './eaf.ts';

const write = (tracks, media) => eaf.write([{ id: 'x', media, tracks }], '/study/out/x.eaf');
const named = (tracks, name) => tracks.find((track) => track.name === name);
const seconds = ({ segments }) => segments.map(({ begin, end, label }) => [begin / 1e6, end / 1e6, label]);

/** The dialogue, exported after one track has been changed. */
function exported(name, change) {
  const written = write(
    tracksOf(DIALOGUE).map((track) => (track.name === name ? { ...track, ...change(track) } : track)),
  );
  expect(breaches(written.text)).toEqual([]);
  return { ...written, tracks: tracksOf(written.text) };
}

test("every tier becomes a track on the media's clock, with open times spread evenly", () => {
  const tracks = tracksOf(DIALOGUE);
  expect(tracks.map(({ name }) => name)).toEqual(['gloss', 'speech', 'words', 'nods', 'French', 'morphs', 'unused']);
  expect(seconds(named(tracks, 'speech'))).toEqual([
    [11, 13, 'dogs bark'],
    [15, 18, ''],
  ]);
  expect(seconds(named(tracks, 'morphs'))).toEqual([
    [11, 11.5, 'dog'],
    [11.5, 12, '-s'],
  ]);
  expect(seconds(tracks[0])).toEqual([
    [11, 11.5, 'stem'],
    [11.5, 12, 'odd'],
  ]);
  expect(tracks[0]).toMatchObject({ closed: true, labels: [{ text: 'stem' }, { text: 'affix' }, { text: 'odd' }] });
});

test('an export restores the offset, the open slots and all that tracks have no field for', () => {
  const { text, notes } = write(tracksOf(DIALOGUE));
  expect(notes).toEqual([]);
  for (const part of [
    'TIME_ORIGIN="10000"',
    '"ts1" TIME_VALUE="1000"',
    '<TIME_SLOT TIME_SLOT_ID="ts2"/>',
    'PARTICIPANT="Ben" ANNOTATOR="Cy"',
    '>urn:talk<',
    'DESCRIPTION="A root">stem<',
    '>Kinds<',
    'EXT_REF="er1"',
    'REFS="l1 a2"',
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toMatch(/odd<\/CVE_VALUE>|"castline"/);
  expect(write(tracksOf(text)).text).toBe(text);
});

describe('when a parent is edited', () => {
  test('what has no times follows it, and what has keeps them', () => {
    const { tracks, notes, text } = exported('speech', ({ segments: [first, second] }) => ({
      segments: [{ ...first, begin: 11.2e6, end: 14e6 }, second],
    }));
    expect(seconds(named(tracks, 'French'))).toEqual([[11.2, 14, 'les chiens aboient']]);
    expect(seconds(named(tracks, 'words'))).toEqual(seconds(named(tracksOf(DIALOGUE), 'words')));
    expect(notes.join()).toMatch(/"words" must cover its parents.*"French" depends on "speech"/);
    expect(text).not.toContain('unattached');
  });

  test('the children of a deleted one go to an independent tier, with their own children', () => {
    const { text, notes } = exported('speech', ({ segments }) => ({ segments: segments.slice(1) }));
    expect(text).toMatch(/<TIER TIER_ID="words \(unattached\)" LINGUISTIC_TYPE_REF="timed \(independent\)">/);
    expect(text).toMatch(/TIER_ID="morphs-2"[^>]* PARENT_REF="words \(unattached\)"/);
    expect(notes).toContain('Links of "links" to annotations that are gone are left out (2).');
  });

  test('the halves of a split one share out its parts', () => {
    const { text, notes } = exported('speech', ({ segments: [first, second] }) => ({
      segments: [{ ...first, end: 12e6 }, { ...first, begin: 12e6 }, second],
    }));
    expect(text).not.toContain('unattached');
    expect(notes).toEqual([
      expect.stringContaining('"words" that had no time'),
      expect.stringContaining('"French" depends on "speech"'),
    ]);
  });

  test('a segment before the offset moves the offset, and nothing else', () => {
    const { text, tracks } = exported('speech', ({ segments }) => ({
      segments: [{ begin: 4e6, end: 5e6, label: 'hm' }, ...segments],
    }));
    expect(text).toContain('TIME_ORIGIN="4000"');
    expect(seconds(named(tracks, 'speech')).map(([begin]) => begin)).toEqual([4, 11, 15]);
  });

  test('any edits give a file that ELAN allows, from which nothing is missing', () => {
    const property = fc.property(edits, (steps) => {
      const tracks = edited(tracksOf(DIALOGUE), steps);
      const { text } = write(tracks);
      expect(breaches(text)).toEqual([]);
      const back = tracksOf(text).map((track, n) => ({ ...track, extra: tracks[n].extra }));
      expect(shapes(back)).toEqual(shapes(tracks));
    });
    fc.assert(property, { numRuns: 500 });
  });
});

test('a vocabulary changed on one track keeps its descriptions, and leaves the other tracks theirs', () => {
  const { tracks, text } = exported('gloss', ({ labels: [stem], segments }) => ({
    labels: [{ ...stem, text: 'root' }, { text: 'clitic' }],
    segments: [{ ...segments[0], label: 'root' }],
  }));
  const texts = (name) => named(tracks, name).labels.map((label) => label.text);
  expect([texts('gloss'), texts('unused')]).toEqual([
    ['root', 'clitic'],
    ['stem', 'affix'],
  ]);
  expect(text).toContain('DESCRIPTION="A root">root<');
});

test('two files in one recording keep their own parents and clocks', () => {
  const other = tracksOf(DIALOGUE.replace('10000', '20000').replace('dogs.html', 'cats.html')).map((track) => ({
    ...track,
    name: `${track.name}-2`,
  }));
  const tracks = [...tracksOf(DIALOGUE), ...other];
  const { text, notes } = write(tracks);
  expect([notes, breaches(text)]).toEqual([[], []]);
  expect(contents(tracksOf(text))).toEqual(contents(tracks));
  expect(text).toContain('EXT_REF_ID="er1-2" TYPE="resource_url" VALUE="cats.html"');
});

test('a negative offset is shown from zero and exported as it was', () => {
  const { recordings, notes } = eaf.read(DIALOGUE.replace('10000', '-2000'), 'x.eaf');
  expect(seconds(named(recordings[0].tracks, 'speech'))[0]).toEqual([0, 1, 'dogs bark']);
  expect(notes).toHaveLength(1);
  expect(write(recordings[0].tracks).text).toBe(write(tracksOf(DIALOGUE)).text.replace('10000', '-2000'));
});

test('speakers who overlap get a tier each, and the media are found from the file', () => {
  const segments = [
    { begin: 0, end: 2e6, label: 'Ana' },
    { begin: 1e6, end: 3e6, label: 'Ben' },
  ];
  const { text } = write([{ name: 'voices', role: 'voices', segments }], { path: '/study/films/a b.wav' });
  expect(text).toMatch(/<TIER PARTICIPANT="Ben" [^>]*TIER_ID="voices \(Ben\)"/);
  expect(text).toContain(
    'MEDIA_URL="file:///study/films/a b.wav" MIME_TYPE="audio/x-wav" RELATIVE_MEDIA_URL="../films/a b.wav"',
  );
  expect(tracksOf(text)).toMatchObject([{ name: 'voices', role: 'voices', segments }]);
  expect(tracksOf(text.replace('TIER_ID="voices (Ben)"', 'TIER_ID="Ben"')).map(({ name }) => name)).toEqual([
    'voices',
    'Ben',
  ]);
});

test('any tracks come back as they were', () => {
  const property = fc.property(awkwardTracks(1000), (tracks) => {
    const { text } = write(tracks);
    expect(breaches(text)).toEqual([]);
    expect(contents(tracksOf(text))).toEqual(contents(tracks));
    expect(contents(tracksOf(write(tracksOf(text)).text))).toEqual(contents(tracks));
  });
  fc.assert(property, { numRuns: 300 });
});

test.each([
  ['TIME_SLOT_REF2="t7"', 'TIME_SLOT_REF2="t9"', 'line 10: the time slot "t9" is not in the file'],
  ['TIME_VALUE="3000"', 'TIME_VALUE="3 s"', 'line 7: "3 s" is not a time in milliseconds'],
  ['TIME_VALUE="3000"', 'TIME_VALUE="500"', 'line 10: the annotation ends before it begins'],
  [
    'ANNOTATION_REF="a1"',
    'ANNOTATION_REF="a0"',
    'line 14: the annotation refers to "a0", which is not in its parent tier',
  ],
  ['PARTICIPANT="Ben"', 'PARENT_REF="gloss"', 'line 8: tiers depend on each other in a circle'],
  ['PARENT_REF="morphs"', 'PARENT_REF="gone"', 'line 8: the tier "gloss" depends on "gone"'],
  ['TIER_ID="nods"', 'TIER_ID="words"', 'line 13: two tiers are named "words"'],
  ['"milliseconds"', '"PAL-frames"', 'line 3: times are in "PAL-frames"'],
  ['</ANNOTATION_DOCUMENT>', '', 'line 26: the file is cut short'],
  ['urn:talk', '<a>'.repeat(40), 'line 5: elements are nested more than 32 deep'],
  ['<ANNOTATION_DOCUMENT', '<html', 'line 2: the document is <html>'],
])('%s as %s is refused', (good, bad, message) => {
  expect(() => tracksOf(DIALOGUE.replace(good, bad))).toThrow(`x.eaf, ${message}`);
});

test.each(['"text"', 'SYSTEM "other.txt"'])('an entity declared as %s is not expanded', (definition) => {
  const text = DIALOGUE.replace('?>', `?><!DOCTYPE a [<!ENTITY e ${definition}>]>`).replace('urn:talk', '&e;');
  expect(() => tracksOf(text)).toThrow(/x.eaf, line 5: it uses an entity/);
});
