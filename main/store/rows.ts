import { isDeepStrictEqual } from 'node:util';
import type { Row, Table } from '#app/annotation/edit.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Connection } from './connection.ts';

/** How a field lies in its column. An optional one is JSON, and is left out of a row whose column is null. */
type Kind = 'integer' | 'real' | 'text' | 'flag' | 'json' | 'optional';

const COLUMNS: { readonly [T in Table]: Readonly<Record<keyof Row<T>, Kind>> } = {
  tracks: {
    id: 'integer',
    recordingId: 'text',
    name: 'text',
    role: 'text',
    origin: 'json',
    position: 'real',
    layout: 'text',
    hidden: 'flag',
    locked: 'flag',
    closed: 'flag',
    curve: 'json',
    silences: 'optional',
    extra: 'optional',
  },
  labels: {
    id: 'integer',
    trackId: 'integer',
    text: 'text',
    colour: 'integer',
    key: 'text',
    personId: 'integer',
    apart: 'optional',
    notPerson: 'optional',
    extra: 'optional',
  },
  segments: {
    id: 'integer',
    trackId: 'integer',
    begin: 'integer',
    end: 'integer',
    label: 'text',
    confidence: 'real',
    checked: 'flag',
    note: 'text',
    boxes: 'json',
    extra: 'optional',
  },
  pieces: { id: 'integer', trackId: 'integer', first: 'integer', values: 'json' },
  links: { id: 'integer', recordingId: 'text', voice: 'text', face: 'text', confidence: 'real', checked: 'flag' },
  people: { id: 'integer', name: 'text' },
};

/** SQL for a column as JSON. Seventeen digits bring every number back exactly. */
const AS_JSON: Readonly<Record<Kind, (column: string) => string>> = {
  integer: (column) => `ifnull(${column}, 'null')`,
  real: (column) => `iif(${column} IS NULL, 'null', format('%!.17g', ${column}))`,
  text: (column) => `json_quote(${column})`,
  flag: (column) => `iif(${column}, 'true', 'false')`,
  json: (column) => `ifnull(${column}, 'null')`,
  optional: (column) => column,
};

interface Shape {
  readonly fields: readonly (readonly [string, Kind])[];
  readonly insert: string;
  readonly update: string;
  readonly select: string;
  readonly match: string;
}

function shapeOf(table: Table): Shape {
  const fields = Object.entries(COLUMNS[table]) as [string, Kind][];
  const names = fields.map(([name]) => `"${name}"`);
  // Joining with null gives null, which concat skips.
  const members = fields.map(
    ([name, kind], n) => `'${n ? ',' : '{'}"${name}":'${kind === 'optional' ? ' ||' : ','} ${AS_JSON[kind](names[n])}`,
  );
  return {
    fields,
    insert: `INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
    update: `UPDATE ${table} SET ${names.slice(1).join(' = ?, ')} = ? WHERE id = ?`,
    select: `SELECT concat(${members.join()}, '}') FROM ${table}`,
    match: `SELECT 1 FROM ${table} WHERE id = ? AND ${names.slice(1).join(' IS ? AND ')} IS ?`,
  };
}

const SHAPES = Object.fromEntries(Object.keys(COLUMNS).map((table) => [table, shapeOf(table as Table)]));

function valuesOf(table: Table, row: object): unknown[] {
  return SHAPES[table].fields.map(([name, kind]) => {
    const value = (row as Record<string, unknown>)[name];
    if (kind === 'flag') return Number(value);
    if (kind === 'optional') return value === undefined ? null : JSON.stringify(value);
    return kind === 'json' && value !== null ? JSON.stringify(value) : value;
  });
}

export function insertRow<T extends Table>(connection: Connection, table: T, row: Row<T>): void {
  connection.run(SHAPES[table].insert, ...valuesOf(table, row));
}

export function updateRow<T extends Table>(connection: Connection, table: T, row: Row<T>): void {
  const [id, ...rest] = valuesOf(table, row);
  connection.run(SHAPES[table].update, ...rest, id);
}

export function deleteRow(connection: Connection, table: Table, id: Id): void {
  connection.run(`DELETE FROM ${table} WHERE id = ?`, id);
}

/** The JSON of each row that a clause selects. SQLite writes it, so boxes and curves are never parsed on the way. */
export function selectJson(connection: Connection, table: Table, clause: string, ...values: unknown[]): string[] {
  return connection.column<string>(`${SHAPES[table].select} ${clause}`, ...values);
}

export function selectRows<T extends Table>(
  connection: Connection,
  table: T,
  clause: string,
  ...values: unknown[]
): Row<T>[] {
  return JSON.parse(`[${selectJson(connection, table, clause, ...values).join()}]`);
}

/** Whether the row with this id is stored just so or, for null, is absent. */
export function isStored<T extends Table>(connection: Connection, table: T, id: Id, row: Row<T> | null): boolean {
  // Only JSON that is written another way needs the slow comparison.
  if (row && connection.column(SHAPES[table].match, id, ...valuesOf(table, row).slice(1)).length > 0) return true;
  const [stored] = selectRows(connection, table, 'WHERE id = ?', id);
  if (!stored || !row) return !stored && !row;
  const fields = SHAPES[table].fields.map(([name]) => name as keyof Row<T>);
  const plain = (each: Row<T>): unknown => JSON.parse(JSON.stringify(fields.map((name) => each[name])));
  return isDeepStrictEqual(plain(stored), plain(row));
}
