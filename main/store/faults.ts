import Database from 'better-sqlite3';
import { Failure } from '#app/failure.ts';

export const NOT_A_PROJECT = 'is not a Castline project';

/** By the start of SQLite's error code. */
const CAUSES: Readonly<Record<string, string>> = {
  SQLITE_FULL: 'could not be saved because the disk is full',
  SQLITE_READONLY: 'or its folder is read-only',
  SQLITE_CANTOPEN: 'cannot be opened: check that you may write to it and to its folder',
  SQLITE_BUSY: 'is being kept busy by another program',
  SQLITE_IOERR: 'could not be read or written: the disk may be full or disconnected',
  SQLITE_CORRUPT: 'is damaged',
  SQLITE_NOTADB: NOT_A_PROJECT,
  SQLITE_CONSTRAINT_UNIQUE: 'was not changed, because that name is already in use',
  SQLITE_CONSTRAINT_FOREIGNKEY:
    'was not changed, because the edit refers to something gone or removes something in use',
};

/** Runs work on a project file, and turns what SQLite reports of the file or the disk into a Failure. */
export function explainingFaults<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    // Only stored JSON is parsed in a transaction.
    if (error instanceof SyntaxError) throw new Failure(`${path} is damaged: a row cannot be read.`, { cause: error });
    const code = error instanceof Database.SqliteError ? error.code : '';
    const cause = Object.entries(CAUSES).find(([start]) => code.startsWith(start))?.[1];
    throw cause ? new Failure(`${path} ${cause}.`, { cause: error }) : error;
  }
}
