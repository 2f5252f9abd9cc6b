import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Failure } from '#app/failure.ts';
import { placeOfMedia, shareOf, trustPlace } from './media-place.ts';
import { mergeProjects } from './merge/merge.ts';
import { mediaAt, newProject, opened, scratchFolder, wholeAnalysis } from './project.fixture.ts';

const onPosix = test.skipIf(process.platform === 'win32');

/** An analysed project, as another program has left it. */
function tampered(sql) {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  project.addRecording(mediaAt(join(dirname(project.path), 'other.mp4')));
  project.close();
  new Database(project.path).exec(sql).close();
  return project.path;
}

const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);

test.each([
  ['CREATE TRIGGER wipe AFTER INSERT ON journal BEGIN DELETE FROM segments; END', 'trigger "wipe"'],
  ['DROP TRIGGER segmentAdded', 'trigger "segmentAdded"'],
  [
    `DROP TABLE signals; CREATE VIEW signals AS
     WITH RECURSIVE endless(trackId) AS (SELECT 0 UNION ALL SELECT 0 FROM endless) SELECT * FROM endless`,
    'view "signals"',
  ],
  ['CREATE VIRTUAL TABLE words USING fts5(text)', 'table "words"'],
  ['ALTER TABLE people ADD ballast BLOB AS (zeroblob(1e6))', 'table "people"'],
])('a changed schema is refused untouched: %s', (sql, odd) => {
  const path = tampered(sql);
  const before = contentsOf(dirname(path));
  expect(() => opened(path)).toThrow(`has changed its schema (${odd}).`);
  expect(contentsOf(dirname(path))).toEqual(before);
});

test('a project that a client has analysed and vacuumed still opens', () => {
  expect(opened(tampered('ANALYZE; VACUUM')).annotations('show').tracks).toHaveLength(5);
});

test.each([
  ['WAL', '-wal', 'application_id = 7', 'is not a Castline project'],
  ['DELETE', '-journal', 'application_id = 7', 'is not a Castline project'],
  ['WAL', '-wal', 'user_version = 99', 'newer version'],
  ['DELETE', '-journal', 'user_version = 99', 'newer version'],
])('a file that crashed in %s mode is refused with its %s untouched: %s', (mode, suffix, pragma, cause) => {
  const source = tampered(`PRAGMA ${pragma}; PRAGMA journal_mode = ${mode}`);
  const writer = new Database(source);
  writer.exec('PRAGMA cache_size = 1; BEGIN; UPDATE segments SET note = hex(zeroblob(1e4))');
  const path = join(scratchFolder(), 'x.castline');
  for (const each of ['', suffix]) copyFileSync(source + each, path + each);
  writer.close();
  const before = contentsOf(dirname(path));
  expect(() => opened(path)).toThrow(cause);
  expect(contentsOf(dirname(path))).toEqual(before);
});

test('a journal that comes with a project cannot have another file deleted', () => {
  const path = tampered('');
  const victim = join(scratchFolder(), 'thesis.txt');
  writeFileSync(victim, 'years of work');
  // SQLite deletes the "super-journal" that the end of a journal names, once it has rolled back.
  const words = (...values) => Buffer.from(values.map((each) => each.toString(16).padStart(8, '0')).join(''), 'hex');
  const [magic, name] = [words(0xd9d505f9, 0x20a163d7), Buffer.from(victim)];
  const header = Buffer.concat([magic, words(0, 0, readFileSync(path).length / 4096, 512, 4096)], 512);
  const sum = name.reduce((total, byte) => total + byte);
  writeFileSync(`${path}-journal`, Buffer.concat([header, words(0x40001), name, words(name.length, sum), magic]));
  opened(path).close();
  expect(readdirSync(dirname(path))).toEqual(['test.castline']);
  expect(readFileSync(victim, 'utf8')).toBe('years of work');
});

test.each([
  "UPDATE tracks SET origin = '{'",
  "UPDATE tracks SET origin = 'null'",
  `UPDATE tracks SET curve = '{"step":0,"values":[]}'`,
  "UPDATE labels SET apart = '7'",
  "UPDATE segments SET boxes = '[null]'",
  "UPDATE segments SET boxes = '[]'",
  `UPDATE segments SET boxes = 'null,"id":1'`,
  "UPDATE segments SET extra = '<b>'",
  "UPDATE findings SET view = '{'",
  "UPDATE findings SET embedding = x'010203'",
  "INSERT INTO signals SELECT id, 0, x'01020304' FROM tracks",
])('a damaged row costs its recording alone, with one sentence: %s', (sql) => {
  const project = opened(tampered(sql));
  for (const read of ['annotations', 'trackEvidence', 'indexes', 'tracks']) {
    expect(() => project[read]('show')).toThrow(Failure);
    expect(() => project[read]('show')).toThrow(`${project.path} is damaged`);
  }
  expect(project.recordings()).toHaveLength(2);
  expect(project.annotations('other').tracks).toEqual([]);
  const folder = scratchFolder();
  expect(() => mergeProjects([project.path], join(folder, 'all.castline'))).toThrow('is damaged');
  expect(readdirSync(folder)).toEqual([]);
});

test.each(['NULL', "'{'", `'{"sounds":7}'`])('streams stored as %s are called damaged', (info) => {
  expect(() => opened(tampered(`UPDATE recordings SET info = ${info}`)).recordings()).toThrow('is damaged');
});

test.each(['{', '7', '[{"table":"journal; --","before":null,"after":{"id":1}}]'])(
  'a step stored as %s is not undone',
  (changes) => {
    const project = opened(tampered(`INSERT INTO journal VALUES (1, 'Edit', NULL, 0, 0, '${changes}')`));
    expect(() => project.undo()).toThrow('is damaged');
  },
);

test.each([
  ['\\\\Host\\share\\a.wav', '\\\\host\\share'],
  ['//host/share/a.wav', '//host/share'],
  ['\\\\?\\UNC\\host\\share\\a.wav', '\\\\?\\unc\\host\\share'],
  ['\\\\.\\pipe\\a', '\\\\.\\pipe'],
  ['/net/host/a.wav', '/net/host'],
  ['C:\\tapes\\a.wav', undefined],
  ['/home/net/a.wav', undefined],
])('%s is on the share %s', (path, share) => {
  expect(shareOf(path)).toBe(share);
});

onPosix('a share is followed from a folder on it, or once the user has taken media from it', () => {
  vi.stubEnv('CASTLINE_CACHE', scratchFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  for (const stated of ['../net/host/a.wav', '/proc/self/root/net/host/a.wav', 'http://127.0.0.1/a.wav'])
    expect(placeOfMedia('/study', stated)).toBe('/study/a.wav');
  expect(placeOfMedia('/net/host/study', '../a.wav')).toBe('/net/host/a.wav');
  trustPlace('/net/host/b.wav');
  expect(placeOfMedia('/study', '../net/host/a.wav')).toBe('/net/host/a.wav');
  expect(placeOfMedia('/study', '../net/other/a.wav')).toBe('/study/a.wav');
});

onPosix('a pipe is neither a recording nor a project', () => {
  const path = tampered('');
  const pipe = join(dirname(path), 'show.mp4');
  execFileSync('mkfifo', [pipe]);
  expect(opened(path).recordings()[0].missing).toBe(true);
  expect(() => opened(pipe)).toThrow('is not a Castline project');
});

onPosix('nothing is acknowledged while the open file is not in its place', () => {
  const project = newProject();
  renameSync(project.path, `${project.path}.away`);
  expect(() => project.removeRecordings(['show'])).toThrow('has been moved or deleted');
  renameSync(`${project.path}.away`, project.path);
  project.removeRecordings(['show']);
  expect(project.recordings()).toEqual([]);
});
