import { closeSync, openSync, readSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Failure } from '#app/failure.ts';
import { fileFailure } from '../exchange/file-failure.ts';
import { NOT_A_PROJECT } from './faults.ts';
import { APPLICATION_ID } from './schema.ts';

/** The length of SQLite's header, and the places of two fields in it, in bytes. */
const HEADER = { length: 100, userVersion: 60, applicationId: 68 };

/** Closing any descriptor of a file drops all of a process's locks on it, so one that may be open is not read again. */
const admitted = new Set<string>();

function checkIdentity(path: string, application: number, version: number, newest: number): void {
  if (application !== APPLICATION_ID || version < 1) throw new Failure(`${path} ${NOT_A_PROJECT}.`);
  if (version > newest) throw new Failure(`${path} was saved by a newer version of Castline.`);
}

/** Refuses a file before SQLite sees it, which would replay a log that lies beside it, and make files of its own. */
export function checkHeader(path: string, newest: number): void {
  const status = statSync(path, { bigint: true });
  if (status.isDirectory()) throw new Failure(`${path} is a folder, not a project.`);
  if (!status.isFile()) throw new Failure(`${path} ${NOT_A_PROJECT}.`);
  if (status.size === 0n || admitted.has(identityOf(path))) return;
  const header = Buffer.alloc(HEADER.length);
  try {
    const file = openSync(path, 'r');
    readSync(file, header);
    closeSync(file);
  } catch (error) {
    throw fileFailure(path, 'read', error);
  }
  checkIdentity(path, header.readInt32BE(HEADER.applicationId), header.readInt32BE(HEADER.userVersion), newest);
}

/** Call it once a connection to the file is open. */
export function admit(path: string): void {
  admitted.add(identityOf(path));
}

function identityOf(path: string): string {
  const { dev, ino, birthtimeNs } = statSync(path, { bigint: true });
  return `${dev} ${ino} ${birthtimeNs}`;
}

/** The version of the schema, or 0 for a blank file, if that may be made into a project. */
export function checkedVersion(database: Database.Database, create: boolean, migrations: readonly string[]): number {
  return database.transaction(() => {
    const [application, version] = ['application_id', 'user_version'].map(
      (name) => database.pragma(name, { simple: true }) as number,
    );
    const found = definitionsIn(database);
    if (create && application === 0 && version === 0 && found.size === 0) return 0;
    checkIdentity(database.name, application, version, migrations.length);

    // A trigger, a view or a column's default is a program, which would run with each edit.
    const expected = definitionsAfter(migrations.slice(0, version));
    const odd = [...found.keys(), ...expected.keys()].find((name) => found.get(name) !== expected.get(name));
    if (odd === undefined) return version;
    throw new Failure(`${database.name} is not opened, because another program has changed its schema (${odd}).`);
  })();
}

/** The statistics that a client's ANALYZE leaves do no harm. */
function definitionsIn(database: Database.Database): Map<string, string> {
  const all = `SELECT format('%s "%.60s"', type, name), sql FROM sqlite_schema
    WHERE NOT (name GLOB 'sqlite_stat[14]' AND sql IN (
      'CREATE TABLE sqlite_stat1(tbl,idx,stat)', 'CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)'))`;
  const rows = database.prepare(all).raw().all() as [string, string | null][];
  // Joined, so that a second row of one name cannot hide the first.
  return new Map([...Map.groupBy(rows, ([name]) => name)].map(([name, own]) => [name, own.join()]));
}

function definitionsAfter(migrations: readonly string[]): Map<string, string> {
  const model = new Database(':memory:');
  try {
    return definitionsIn(model.exec(migrations.join(';')));
  } finally {
    model.close();
  }
}
