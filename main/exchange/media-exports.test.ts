import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { probeMedia } from '../media/probe.ts';
import { makeRecording } from '../media/recordings.fixture.ts';
import { opened, scratchFolder } from '../store/project.fixture.ts';
import { exportFile } from './export-file.ts';
import { importFile } from './import-file.ts';

const key = (time, x) => ({ time, x, y: 0.25, width: 0.5, height: 0.5 });
const turn = (begin, end, label) => ({ begin: begin * 1e6, end: end * 1e6, label });

/** A video with no frames from 1.1 s to 1.9 s, and a beep from 1 s to 1.2 s. */
async function show(voices = [turn(1, 1.5, 'voice-1')]) {
  const folder = scratchFolder();
  vi.stubEnv('CASTLINE_CACHE', join(folder, 'cache'));
  const project = opened(join(folder, 'p.castline'));
  const picture = { rate: [10, 1], keep: (time) => time < 1.05 || time > 1.95 };
  project.addRecording(
    await probeMedia(
      makeRecording(join(folder, 'show.mkv'), { picture, sounds: [{ codec: 'pcm_s16le', sampleRate: 16_000 }] }),
    ),
  );
  const faces = [
    { ...turn(0.9, 2.1, 'face-1'), boxes: [key(1e6, 0), key(2e6, 0.75)] },
    { ...turn(1, 1.1, 'face-2'), boxes: [key(1e6, 0.5)] },
  ];
  const tracks = [
    { name: 'faces', role: 'faces', segments: faces },
    { name: 'voices', role: 'voices', segments: voices },
  ];
  const links = [{ voice: 'voice-1', face: 'face-1', confidence: 1, checked: true }];
  writeFileSync(
    join(folder, 'in.json'),
    JSON.stringify({ format: 'castline', version: 1, recordings: [{ id: 'show', tracks, links }] }),
  );
  await importFile(join(folder, 'in.json'), () => project);
  return { project, folder };
}

const lines = (path) => readFileSync(path, 'utf8').trimEnd().split('\n');

test('AVA has a row for each frame that the file holds, and says when the linked voice is heard', async () => {
  const { project, folder } = await show();
  const notes = await exportFile(project, { format: 'ava' }, join(folder, 'a.csv'));
  expect(lines(join(folder, 'a.csv'))).toEqual([
    'show,0.900,0.0000,0.2500,0.5000,0.7500,NOT_SPEAKING,show_face-1:1',
    'show,1.000,0.0000,0.2500,0.5000,0.7500,SPEAKING_AUDIBLE,show_face-1:1',
    'show,2.000,0.7500,0.2500,1.0000,0.7500,NOT_SPEAKING,show_face-1:1',
    'show,1.000,0.5000,0.2500,1.0000,0.7500,NOT_SPEAKING,show_face-2:2',
  ]);
  expect(notes).toEqual([expect.stringContaining('not speaking (1 of 2)')]);
});

test('MOT numbers the frames that the file holds, and gives pixels', async () => {
  const { project, folder } = await show();
  await exportFile(project, { format: 'mot' }, join(folder, 'gt.txt'));
  expect(lines(join(folder, 'gt.txt'))).toEqual([
    '10,1,1.00,31.00,80.00,60.00,1,-1,-1,-1',
    '11,1,1.00,31.00,80.00,60.00,1,-1,-1,-1',
    '11,2,81.00,31.00,80.00,60.00,1,-1,-1,-1',
    '12,1,121.00,31.00,40.00,60.00,1,-1,-1,-1',
  ]);
  await expect(exportFile(project, { format: 'mot', track: 'voices' }, join(folder, 'x.txt'))).rejects.toThrow(
    'has no boxes',
  );
});

test('each segment gives a clip of its own sound, under a name that no label can steer', async () => {
  const { project, folder } = await show([turn(0.5, 1, '../../up'), turn(1, 1.125, '=C:\\con.'), turn(9, 10, 'late')]);
  const clips = join(folder, 'clips');
  expect(await exportFile(project, { format: 'clips' }, clips)).toEqual([expect.stringContaining('have no clip (1)')]);
  expect(readdirSync(clips)).toEqual(['0001_show_up.wav', '0002_show_C-con.wav', 'manifest.csv']);
  expect(lines(join(clips, 'manifest.csv'))[2]).toBe("show,voices,1.000,1.125,'=C:\\con.,0002_show_C-con.wav");
  const [quiet, beep] = readdirSync(clips)
    .slice(0, 2)
    .map((name) => {
      const bytes = readFileSync(join(clips, name));
      return new Int16Array(new Uint8Array(bytes.subarray(bytes.indexOf('data') + 8)).buffer);
    });
  expect([quiet.length, beep.length, Math.max(...quiet)]).toEqual([8000, 2000, 0]);
  expect(Math.max(...beep) / 2 ** 15).toBeCloseTo(0.5, 1);
  await expect(exportFile(project, { format: 'clips' }, clips)).rejects.toThrow('clips need a new or empty folder');
});

test('clips are written whole or not at all', async () => {
  const { project, folder } = await show([turn(0, 1, 'a'), turn(1, 2, 'b')]);
  const before = readdirSync(folder);
  const clip = async ({ path }) => {
    if (path.includes('0002')) throw new Error('no space');
    writeFileSync(path, '');
  };
  await expect(exportFile(project, { format: 'clips' }, join(folder, 'clips'), { clip })).rejects.toThrow(
    'cannot be written: no space',
  );
  expect(readdirSync(folder)).toEqual(before);
  rmSync(join(folder, 'show.mkv'));
  await expect(exportFile(project, { format: 'clips' }, join(folder, 'clips'))).rejects.toThrow(
    'needs the media of "show"',
  );
  expect(existsSync(join(folder, 'clips'))).toBe(false);
});
