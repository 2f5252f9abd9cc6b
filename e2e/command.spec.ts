import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { indexOf, intersection } from '#app/analysers/links/intersection.ts';
import { entriesOf } from '#app/formats/entries.ts';
import { readText } from '#app/formats/formats.ts';
import { castline, launcher } from './command.ts';
import { stored } from './workbench.ts';

const root = join(import.meta.dirname, '..');
const sample = (suffix) => join(root, 'resources/sample', `quiz.${suffix}`);
const here = (...names) => test.info().outputPath(...names);
const read = (path) => entriesOf(readText(readFileSync(path, 'utf8'), path).recordings);
const linesOf = (text) => text.split('\n').filter(Boolean);

/** Half a second of silence. */
function writeWav(path) {
  const header = '52494646 a43e0000 57415645 666d7420 10000000 01000100 803e0000 007d0000 02001000 64617461 803e0000';
  writeFileSync(path, Buffer.concat([Buffer.from(header.replaceAll(' ', ''), 'hex'), Buffer.alloc(16_000)]));
}

/** For each found label, the true label with which it shares the most time. */
function identities(found, truthPath) {
  const [ours, theirs] = [indexOf(found), indexOf(read(truthPath))];
  return new Map(
    intersection(ours, theirs).map((row, n) => [ours.labels[n], theirs.labels[row.indexOf(Math.max(...row))]]),
  );
}

test.describe.configure({ timeout: 180_000 });

test('analyses the sample with no models, says what ran, and exports right links', () => {
  const { status, stdout, stderr } = castline('analyse', sample('mp4'), '-p', 'p.castline');
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(
    /^quiz: voices \d+, faces \d+, costumes \d+, people \d+, shots \d+, speaking \d+, links \d+\n$/,
  );
  for (const standIn of ['classic', 'BlazeFace', 'costumes']) expect(stderr).toContain(standIn);

  expect(castline('export', 'p.castline', '-o', 'voices.rttm').status).toBe(0);
  expect(castline('export', 'p.castline', '--recording', 'quiz', '-o', 'all.csv').status).toBe(0);
  expect(castline('export', 'p.castline', '--track', 'links', '-o', 'links.csv').status).toBe(0);
  const all = read(here('all.csv'));
  const voices = identities(read(here('voices.rttm')), sample('voices.rttm'));
  const faces = identities(
    all.filter(({ track }) => track === 'faces'),
    sample('faces.csv'),
  );
  const [header, ...links] = linesOf(readFileSync(here('links.csv'), 'utf8')).map((line) => line.split(','));
  expect(header).toEqual(['recording', 'voice', 'face', 'confidence']);
  expect(links.length).toBeGreaterThanOrEqual(2);
  expect(links.map(([, voice]) => voices.get(voice))).toEqual(links.map(([, , face]) => faces.get(face)));
  expect(readdirSync(here()).filter((name) => name.startsWith('p.'))).toEqual(['p.castline']);
});

test('a batch goes on past bad files, with a sentence for each, and fails', () => {
  mkdirSync(here('in', 'deeper'), { recursive: true });
  writeFileSync(here('in', 'empty.mp4'), '');
  writeFileSync(here('in', 'text.wav'), 'not sound at all');
  writeFileSync(here('in', 'notes.txt'), 'not media, and passed over');
  writeWav(here('in', 'deeper', 'quiet #1.wav'));
  const { status, stdout, stderr } = castline(
    'analyse',
    'gone.mp4',
    'in',
    '-p',
    'p.castline',
    '--voice-engine',
    'classic',
  );
  const bad = ['gone.mp4', join('in', 'empty.mp4'), join('in', 'text.wav')];
  expect(linesOf(stderr)).toEqual([
    ...bad.map((name) => expect.stringContaining(basename(name))),
    'Of 4 files: 1 analysed, 3 failed.',
    ...bad.map((name) => `Failed: ${name}`),
  ]);
  expect(stdout).toBe('quiet #1: voices 0, people 0, links 0\n');
  expect(status).toBe(1);
});

test('a second run over a folder analyses only what is new, and says so', () => {
  mkdirSync(here('in'), { recursive: true });
  writeWav(here('in', 'first.wav'));
  const run = () => castline('analyse', 'in', '-p', 'p.castline', '--voice-engine', 'classic', '--cores', '1');
  const trackIds = () => stored('first').tracks.map(({ id }) => id);
  run();
  const before = trackIds();
  writeFileSync(here('in', 'second.wav'), readFileSync(here('in', 'first.wav')).fill(1, 1000, 1002));
  const { status, stderr } = run();
  expect([status, linesOf(stderr).at(-1)]).toEqual([0, 'Of 2 files: 1 analysed, 1 done before.']);
  expect(trackIds()).toEqual(before);
});

test('the neural engine, asked for by name, fails without its models', () => {
  writeWav(here('talk.wav'));
  const { status, stdout, stderr } = castline('analyse', 'talk.wav', '-p', 'p.castline', '--voice-engine', 'neural');
  expect(linesOf(stderr)).toEqual([expect.stringContaining('talk.wav')]);
  expect([status, stdout]).toEqual([1, '']);
});

test('an export that fails says why, and leaves an earlier file as it was', () => {
  writeWav(here('talk.wav'));
  castline('analyse', 'talk.wav', '-p', 'p.castline', '--voice-engine', 'classic');
  writeFileSync(here('out.csv'), 'earlier');
  for (const [args, cause] of [
    [['p.castline', '--track', 'faces', '-o', 'out.csv'], 'no track named "faces", only voices, people'],
    [['p.castline', '--recording', 'other', '-o', 'out.csv'], 'no recording named "other"'],
    [['p.castline', '-o', 'nowhere/out.csv'], 'nowhere/out.csv cannot be written'],
    [['p.castline', '--track', 'links', '-o', 'out.rttm'], 'need a .csv file'],
    [['talk.wav', '-o', 'out.csv'], 'talk.wav is not a Castline project'],
    [['gone.castline', '-o', 'out.csv'], 'gone.castline does not exist'],
  ]) {
    const { status, stderr } = castline('export', ...args);
    expect([status, ...linesOf(stderr)]).toEqual([1, expect.stringContaining(cause)]);
  }
  expect(readFileSync(here('out.csv'), 'utf8')).toBe('earlier');
  expect(existsSync(here('gone.castline'))).toBe(false);
});

test('an export that runs out of room leaves the earlier file, and no part of its own', () => {
  test.skip(process.platform === 'win32', 'It needs ulimit.');
  writeWav(here('talk.wav'));
  castline('analyse', 'talk.wav', '-p', 'p.castline', '--voice-engine', 'classic');
  writeFileSync(here('out.csv'), 'earlier');
  const names = readdirSync(here());
  const command = [process.execPath, launcher, 'export', here('p.castline'), '-o', here('out.csv')];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...command], { encoding: 'utf8' });
  expect([status, ...linesOf(stderr)]).toEqual([1, expect.stringContaining('out.csv cannot be written')]);
  expect([readFileSync(here('out.csv'), 'utf8'), readdirSync(here())]).toEqual(['earlier', names]);
});

test('associates two index files', () => {
  writeFileSync(here('heard.csv'), '\ufeffbegin,end,label\n0,40,a\n40,100,b\n');
  writeFileSync(here('seen.csv'), 'begin,end,label\n0,30,X\n30,40,Y\n40,60,X\n60,100,Y\n');
  expect(JSON.parse(castline('associate', 'heard.csv', 'seen.csv', '--operator', 'max', '--json').stdout)).toEqual({
    voices: ['a', 'b'],
    faces: ['X', 'Y'],
    fusion: [
      [0.75, 0.25],
      [0.4, 0.8],
    ],
    links: [
      { voice: 'a', face: 'X' },
      { voice: 'b', face: 'Y' },
    ],
  });

  copyFileSync(sample('voices.rttm'), here('QUIZ.RTTM'));
  const table = linesOf(castline('associate', 'QUIZ.RTTM', sample('faces.csv')).stdout);
  const pairs = table.slice(1).map((line) => line.split(/\s+/).slice(0, 2).join(' '));
  expect(pairs.sort()).toEqual(['- green', 'blue blue', 'host host', 'red red']);
});

test('lists the models, and fails to download them offline', () => {
  const { stdout } = castline('models');
  expect(stdout).toMatch(/BlazeFace.*built-in/);
  expect(stdout).toMatch(/YuNet.*missing/);
  const { status, stderr } = castline('models', 'download');
  expect([status, stderr]).toEqual([1, expect.stringContaining('YuNet')]);
});
