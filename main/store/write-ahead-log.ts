import Database from 'better-sqlite3';
import { BUSY_TIMEOUT } from './open-database.ts';

// A project keeps a write-ahead log from its first write until its last connection closes. At rest it has none,
// because SQLite cannot even read a logged file in a read-only folder, and leaves litter beside a read-only file.

/** SQLite does not always wait for the lock that this switch needs, so two processes must take turns. */
export function startLog(database: Database.Database): void {
  const deadline = Date.now() + BUSY_TIMEOUT;
  for (;;) {
    try {
      database.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      const busy = error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY';
      if (!busy || Date.now() > deadline) throw error;
    }
  }
}

/** Refused while another connection is open, or on a full disk. The log then stays, and nothing is lost. */
export function endLog(database: Database.Database): void {
  try {
    database.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
    // A kill can leave a journal that was never begun. SQLite ignores it, and removes it only on this change of mode.
    database.exec('PRAGMA journal_mode = PERSIST; PRAGMA journal_mode = DELETE');
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
  }
}
