import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Failure } from '#app/failure.ts';
import { Connection } from './connection.ts';
import { openDatabase } from './open-database.ts';
import { mediaAt, newProject, opened, scratchFolder } from './project.fixture.ts';
import { openProject } from './project.ts';
import { MIGRATIONS } from './schema.ts';

test.each([
  ['text', (path) => writeFileSync(path, 'begin,end,label\n'.repeat(20)), 'is not a Castline project'],
  [
    "another program's database",
    (path) => new Database(path).exec('CREATE TABLE t (x)').close(),
    'is not a Castline project',
  ],
  [
    'a newer project',
    (path) => openDatabase(path, true, [...MIGRATIONS, '']).close(),
    'was saved by a newer version of Castline',
  ],
])('%s is refused untouched', (_, make, cause) => {
  const folder = scratchFolder();
  const path = join(folder, 'x.castline');
  make(path);
  const [bytes, names] = [readFileSync(path), readdirSync(folder)];
  expect(() => openProject(path, { create: true })).toThrow(new Failure(`${path} ${cause}.`));
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(readdirSync(folder)).toEqual(names);
});

test('a missing project is created only when asked, and only in a folder that exists', () => {
  const folder = scratchFolder();
  expect(() => openProject(join(folder, 'x.castline'))).toThrow(/does not exist/);
  expect(() => openProject(join(folder, 'no', 'x.castline'), { create: true })).toThrow(/its folder does not exist/);
  expect(readdirSync(folder)).toEqual([]);
});

test('each migration is preceded by a backup, and one that fails leaves the version before it', () => {
  const project = newProject();
  project.close();
  const migrations = [...MIGRATIONS, "UPDATE recordings SET id = 'renamed'", 'DELETE FROM recordings; NONSENSE'];
  expect(() => openDatabase(project.path, false, migrations)).toThrow(/NONSENSE/);
  expect(opened(`${project.path}-v${MIGRATIONS.length}.backup`).recordings()).toMatchObject([{ id: 'show' }]);
  const migrated = openDatabase(project.path, false, migrations.slice(0, -1));
  expect(migrated.prepare('SELECT id FROM recordings').pluck().all()).toEqual(['renamed']);
  migrated.close();
});

test.each([
  ['PRAGMA max_page_count = 1', /disk is full/],
  ['PRAGMA query_only = ON', /read-only/],
])('a write refused under %s is a Failure, and loses nothing', (pragma, message) => {
  const project = newProject();
  const connection = new Connection(project.path, false);
  connection.run(pragma);
  const write = () => connection.write(() => connection.run('UPDATE recordings SET info = ?', 'x'.repeat(1e6)));
  expect(write).toThrow(Failure);
  expect(write).toThrow(message);
  connection.close();
  expect(project.recording('show').media.container).toBe('mp4');
});

test('reading a closed project changes no byte of it, and needs no file beside it', () => {
  const project = newProject();
  project.close();
  const bytes = readFileSync(project.path);
  const reader = opened(project.path);
  reader.annotations('show');
  expect(readdirSync(dirname(project.path))).toEqual(['test.castline']);
  reader.close();
  expect(readFileSync(project.path).equals(bytes)).toBe(true);
});

test('a journal that a killed process had only just made is cleared away', () => {
  const project = newProject();
  project.close();
  writeFileSync(`${project.path}-journal`, Buffer.alloc(512));
  openProject(project.path).close();
  expect(readdirSync(dirname(project.path))).toEqual(['test.castline']);
});

test('a reader hears of a writer that came and went, and of one that stays', () => {
  const project = newProject();
  project.close();
  const reader = opened(project.path);
  for (const id of ['gone', 'stays', 'joins']) {
    const writer = opened(project.path);
    writer.addRecording(mediaAt(`/${id}.mp4`));
    if (id === 'gone') writer.close();
    expect(reader.changedElsewhere()).toEqual([id]);
  }
});

test('processes that create and fill one project at once lose nothing', async () => {
  const path = join(scratchFolder(), 'x.castline');
  const script = `
    import { openProject } from ${JSON.stringify(new URL('project.ts', import.meta.url))};
    const [path, name, start] = process.argv.slice(1);
    await new Promise((go) => setTimeout(go, start - Date.now()));
    const project = openProject(path, { create: true });
    for (let n = 0; n < 20; n++) project.addRecording({ ...${JSON.stringify(mediaAt('/show.mp4'))}, fingerprint: name + n });
    project.close();`;
  const start = String(Date.now() + 1000);
  const run = (name) => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, path, name, start]);
  await Promise.all(['a', 'b', 'c'].map(run));
  expect(opened(path).recordings()).toHaveLength(60);
});
