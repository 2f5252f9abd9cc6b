import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { changed } from '#app/annotation/edit.ts';
import { fileRecordingOf } from '#app/formats/from-annotations.ts';
import { mediaAt, newProject, opened, wholeAnalysis } from '../store/project.fixture.ts';
import { convertFile } from './convert-file.ts';
import { exportFile } from './export-file.ts';
import { importFile } from './import-file.ts';

const turn = (id, speaker, begin = 1) => `SPEAKER ${id} 1 ${begin} 2 <NA> <NA> ${speaker} <NA> <NA>\n`;
const CUE = '1\n00:00:01,000 --> 00:00:02,000\nHello\n';

function setUp() {
  const project = newProject();
  const at = (name) => join(dirname(project.path), name);
  const save = (name, text) => (writeFileSync(at(name), text), at(name));
  const take = (name, text, options) => importFile(save(name, text), () => project, options);
  const tracks = (id = 'show') => project.tracks(id).map(({ name, role }) => `${name} ${role}`);
  return { project, at, save, take, tracks };
}

test('an import goes beside what is there, as one step of the history', async () => {
  const { project, take, tracks } = setUp();
  project.saveFindings('show', wholeAnalysis());
  const before = project.annotations('show');
  const { summary } = await take('truth.rttm', turn('show', 'Ana') + turn('show', 'Ben') + turn('next', 'Ana'));
  expect(summary).toBe('Imported 3 segments from truth.rttm into show, next, as voices-2, voices.');
  expect(tracks().at(-1)).toBe('voices-2 voices');
  expect(project.annotations('show').segments).toEqual(expect.arrayContaining(before.segments));
  project.undo();
  expect([project.annotations('show'), tracks('next')]).toEqual([before, []]);
});

test('undoing an import takes out the recordings that it brought, unless they have since been put to use', async () => {
  const { project, at, save, take } = setUp();
  const library = () => project.recordings().map(({ id }) => id);
  await take('x.rttm', ['show', 'bare', 'added', 'analysed'].map((id) => turn(id, 'Ana')).join(''));
  project.addRecording(mediaAt(at('added.wav')));
  project.saveFindings('analysed', wholeAnalysis());
  save('linked.wav', '');
  const task = { audio: 'linked.wav', who: [{ start: 1, end: 2, labels: ['Ana'] }] };
  await take('x.json', JSON.stringify([task]), { probe: async (path) => mediaAt(path) });
  const all = project.recordings();

  expect(project.undo().recordingId).toBeNull();
  expect(library()).toEqual(['show', 'bare', 'added', 'analysed']);
  project.undo();
  expect(library()).toEqual(['show', 'added', 'analysed']);
  project.travelTo(2);
  expect(project.recordings()).toEqual(all);
});

test('a bad file imports nothing', async () => {
  const { project, take } = setUp();
  await expect(take('x.rttm', `${turn('new', 'Ana')}oops`)).rejects.toThrow(/x.rttm, line 2/);
  expect([project.recordings().length, project.history()]).toEqual([1, []]);
});

test('a recording with no media takes its file when that is added, or is referred to', async () => {
  const { project, at, save, take, tracks } = setUp();
  await take('x.rttm', turn('later', 'Ana'));
  expect(project.recording('later').media).toBeNull();
  expect(project.addRecording(mediaAt(at('later.wav'))).id).toBe('later');
  expect(tracks('later')).toEqual(['voices voices']);

  save('a b.wav', '');
  const task = { audio: 'https://example.org/a%20b.wav?x=1', who: [{ start: 1, end: 2, labels: ['Ana'] }] };
  await take('x.json', JSON.stringify([task]), { probe: async (path) => mediaAt(path) });
  expect(project.recording('a b').media.path).toBe(at('a b.wav'));
});

test.each([
  ['x.srt', CUE, {}, 'x'],
  ['x.srt', CUE, { fallbackRecording: 'show' }, 'show'],
  ['show.en.srt', CUE, { fallbackRecording: 'my talk' }, 'show'],
  ['x.rttm', turn('other', 'Ana'), { fallbackRecording: 'show' }, 'other'],
  ['x.rttm', turn('my_talk', 'Ana'), {}, 'my talk'],
  ['x.rttm', turn('show.wav', 'Ana'), {}, 'show'],
  ['x.rttm', turn('other', 'Ana'), { recording: 'show' }, 'show'],
  ['x.rttm', turn('a', 'Ana') + turn('b', 'Ben'), { recording: 'b' }, 'b'],
])('%s finds its recording: %j %j', async (name, text, options, id) => {
  const { project, at, take } = setUp();
  project.addRecording(mediaAt(at('my talk.wav')));
  expect((await take(name, text, options)).recordingIds).toEqual([id]);
});

test('Castline JSON carries all of a recording into another project', async () => {
  const { project, at } = setUp();
  project.saveFindings('show', wholeAnalysis());
  const { tracks, labels, segments, people } = project.annotations('show');
  const extra = { eaf: { id: 'a1', deep: [{ name: '{"id":' }] } };
  const boxes = [{ time: 1, x: 0.1, y: 0.2, width: 1 / 3, height: 0.4 }];
  const changes = [
    changed('tracks', tracks[0], { extra, locked: true, hidden: true, curve: { step: 10, values: [0.5] } }),
    changed('labels', labels[0], { extra, key: '9', colour: 17 }),
    changed('segments', segments[0], { extra, boxes, note: 'a\nb', checked: true }),
    changed('people', people[0], { name: people[1].name }),
  ];
  project.apply({ name: 'Edit', recordingId: 'show', changes });
  expect(await exportFile(project, {}, at('all.json'))).toEqual([]);
  const other = opened(at('other.castline'));
  await importFile(at('all.json'), () => other);

  const withoutIds = (source) => {
    const keys = [];
    const numbered = (key) => (keys.includes(key) ? keys.indexOf(key) : keys.push(key) - 1);
    const json = JSON.stringify(fileRecordingOf({ id: 'show' }, source.annotations('show')));
    return JSON.parse(json, (key, value) => (key === 'personKey' ? numbered(value) : value));
  };
  expect(withoutIds(other)).toEqual(withoutIds(project));
  expect(other.annotations('show').links).toHaveLength(2);
});

test('a format of one track or one recording takes the likely one, or asks', async () => {
  const { project, at, take } = setUp();
  await take('show.srt', CUE);
  await take('x.rttm', turn('show', 'Ana') + turn('next', 'Ben'));
  expect(await exportFile(project, { recording: 'show' }, at('out.srt'))).toEqual([
    expect.stringMatching(/has subtitles and not voices/),
  ]);
  expect(readFileSync(at('out.srt'), 'utf8')).toBe(`${CUE}\n`);
  await expect(exportFile(project, {}, at('out.txt'))).rejects.toThrow(/choose among show, next with --recording/);
  await take('third.csv', 'track,begin,end,label\na,1,2,x\nb,1,2,y');
  await expect(exportFile(project, { recording: 'third' }, at('out.rttm'))).rejects.toThrow(/only a, b: .* --track/);
});

test('an export never replaces the project, a recording or its own input', async () => {
  const { project, at, save, take } = setUp();
  await take('x.rttm', turn('show', 'Ana'));
  symlinkSync(project.path, at('project.csv'));
  symlinkSync(save('show.mp4', 'film'), at('film.csv'));
  for (const name of ['test.castline', 'test.castline-wal', 'show.mp4', 'project.csv', 'film.csv']) {
    await expect(exportFile(project, { format: 'csv' }, at(name))).rejects.toThrow(/choose another name/);
  }
  await expect(convertFile(at('x.rttm'), at('x.rttm'))).rejects.toThrow(/never overwritten/);
  expect(readFileSync(at('show.mp4'), 'utf8')).toBe('film');
});

test.skipIf(spawnSync('sctk').error)("NIST's scorer accepts the RTTM (skipped without sctk)", async () => {
  const { at, save } = setUp();
  await convertFile(
    save('my talk.csv', 'begin,end,label\n0,2.000001,Ana B\n1,3,Ana_B\n3,4,\n4,5,"語\n;#"'),
    at('x.rttm'),
  );
  const { stdout, status } = spawnSync('sctk', ['md-eval', '-r', at('x.rttm'), '-s', at('x.rttm')], {
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/SCORED SPEAKER TIME = +6\.00.*ERROR = +0\.00 percent/s)]);
});

test('a tier for each speaker becomes one voices track', async () => {
  const { at, save } = setUp();
  const talk = save('talk.csv', 'track,begin,end,label\nAna,0,2,hello\nBen,1,3,hi\nnoise,0,9,door\n');
  await convertFile(talk, at('talk.rttm'), { speakerTiers: ['Ana', 'Ben'] });
  expect(readFileSync(at('talk.rttm'), 'utf8').match(/\S+ \S+ <NA> <NA> \w+/g)).toEqual([
    '0.000 2.000 <NA> <NA> Ana',
    '1.000 2.000 <NA> <NA> Ben',
  ]);
  await expect(convertFile(talk, at('talk.rttm'), { speakerTiers: ['Anna'] })).rejects.toThrow(
    'no tier named "Anna", only Ana, Ben, noise',
  );
});
