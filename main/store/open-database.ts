import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { Failure } from '#app/failure.ts';
import { explainingFaults } from './faults.ts';
import { admit, checkedVersion, checkHeader } from './recognise-file.ts';
import { APPLICATION_ID, MIGRATIONS } from './schema.ts';

/** Milliseconds to wait for another process's transaction: many times what saving hours of findings takes. */
export const BUSY_TIMEOUT = 15_000;

/** Opens a project file at the current schema version. What it refuses, it has not written to. */
export function openDatabase(
  path: string,
  create: boolean,
  migrations: readonly string[] = MIGRATIONS,
): Database.Database {
  if (!existsSync(path) && !create) throw new Failure(`${path} does not exist.`);
  if (!existsSync(dirname(path))) throw new Failure(`${path} cannot be created, because its folder does not exist.`);
  if (existsSync(path)) checkHeader(path, migrations.length);

  return explainingFaults(path, () => {
    // Closing a writable connection would fold in the log, which may hold a newer version than the header says.
    if (existsSync(path) && existsSync(`${path}-wal`)) {
      const reader = new Database(path, { readonly: true, timeout: BUSY_TIMEOUT });
      try {
        checkedVersion(reader, create, migrations);
      } finally {
        reader.close();
      }
    }
    const database = new Database(path, { timeout: BUSY_TIMEOUT });
    try {
      database.pragma('trusted_schema = OFF');
      const version = checkedVersion(database, create, migrations);
      database.pragma('synchronous = FULL');
      database.pragma('foreign_keys = ON');
      if (version < migrations.length) migrate(database, migrations);
      admit(path);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  });
}

function migrate(database: Database.Database, migrations: readonly string[]): void {
  const step = database.transaction((): boolean => {
    // Read under the write lock, since another process may be opening the same file.
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version >= migrations.length) return false;
    if (version > 0) backUp(database.name, version);
    database.exec(migrations[version]);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${version + 1}`);
    return true;
  });
  while (step.immediate());
}

/** Uses a connection of its own, because VACUUM cannot run inside the migration's transaction. */
function backUp(path: string, version: number): void {
  const backup = `${path}-v${version}.backup`;
  const reader = new Database(path, { readonly: true });
  try {
    rmSync(backup, { force: true });
    reader.prepare('VACUUM INTO ?').run(backup);
  } catch (error) {
    rmSync(backup, { force: true });
    throw error;
  } finally {
    reader.close();
  }
}
