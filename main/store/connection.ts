import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type Database from 'better-sqlite3';
import { Failure } from '#app/failure.ts';
import { explainingFaults } from './faults.ts';
import { openDatabase } from './open-database.ts';
import { endLog, startLog } from './write-ahead-log.ts';

/** An open project file: its statements and transactions, and which recordings other connections have changed. */
export class Connection {
  readonly path: string;
  /** Where the file really is. Media paths are relative to this. */
  readonly folder: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  /** What each recording's revision would be if only this connection had written since the last look. */
  #revisions = new Map<string, number>();
  #dataVersion: unknown;

  constructor(path: string, create: boolean) {
    this.path = resolve(path);
    this.#database = openDatabase(this.path, create);
    this.folder = dirname(realpathSync(this.path));
    this.changedElsewhere();
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.#prepared(sql).run(values);
  }

  rows<Result>(sql: string, ...values: unknown[]): Result[] {
    return this.#prepared(sql).pluck(false).all(values) as Result[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#prepared(sql).pluck(true).all(values) as Value[];
  }

  /** All that `work` reads is from one moment. */
  read<Result>(work: () => Result): Result {
    return explainingFaults(this.path, this.#database.transaction(work));
  }

  /** All or nothing, and on disk when it returns. `work` adds the id of each recording that it changes to the set. */
  write<Result>(work: (changed: Set<string>) => Result): Result {
    // SQLite would go on writing to a file that nobody can open again.
    if (!existsSync(this.path)) throw new Failure(`${this.path} has been moved or deleted: put it back to go on.`);
    const changed = new Set<string>();
    const transaction = this.#database.transaction(() => {
      const result = work(changed);
      for (const id of changed) this.run('UPDATE recordings SET revision = revision + 1 WHERE id = ?', id);
      return result;
    });
    const result = explainingFaults(this.path, () => {
      startLog(this.#database);
      return transaction.immediate();
    });
    for (const id of changed) this.#revisions.set(id, (this.#revisions.get(id) ?? 0) + 1);
    return result;
  }

  /** Inside a write: does the work to see how it goes, and keeps none of it. */
  rehearse<Result>(work: () => Result): Result {
    this.run('SAVEPOINT rehearsal');
    try {
      return work();
    } finally {
      this.run('ROLLBACK TO rehearsal');
      this.run('RELEASE rehearsal');
    }
  }

  changedElsewhere(): string[] {
    return this.read(() => {
      const [dataVersion] = this.column('PRAGMA data_version');
      if (dataVersion === this.#dataVersion) return [];
      const known = this.#revisions;
      const stored = this.rows<{ id: string; revision: number }>('SELECT id, revision FROM recordings');
      this.#dataVersion = dataVersion;
      this.#revisions = new Map(stored.map(({ id, revision }) => [id, revision]));
      return stored.filter(({ id, revision }) => known.get(id) !== revision).map(({ id }) => id);
    });
  }

  close(): void {
    if (this.#database.open) endLog(this.#database);
    this.#database.close();
  }

  #prepared(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }
}
