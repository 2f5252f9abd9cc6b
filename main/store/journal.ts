import { type Change, type Edit, invert } from '#app/annotation/edit.ts';
import type { HistoryStep } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { tracksOf } from './annotations.ts';
import { extendReach, subjects } from './claims.ts';
import type { Connection } from './connection.ts';
import { listRecording, removeRecording } from './recordings.ts';
import { deleteRow, insertRow, isStored, updateRow } from './rows.ts';
import { flawIn, isEdit } from './valid-edit.ts';

/** Makes an edit's changes, and gives the subjects that it depends on. */
function perform(connection: Connection, edit: Edit, changed: Set<string>): Set<string> {
  const reach = { subjects: new Set<string>(), recordings: changed };
  for (const change of edit.changes) {
    const { table, before, after } = change;
    const { id } = (before ?? after)!;
    if (!isStored(connection, table, id, before)) {
      throw new Failure(`"${edit.name}" was not saved in ${connection.path}, because it was changed elsewhere first.`);
    }
    extendReach(connection, change, reach);
    if (!after) deleteRow(connection, table, id);
    else if (before) updateRow(connection, table, after);
    else insertRow(connection, table, after);
  }
  return reach.subjects;
}

/** `listed` are the recordings that were put in the library for the sake of this edit. */
export function applyEdit(
  connection: Connection,
  edit: Edit,
  changed: Set<string>,
  listed: readonly string[] = [],
): void {
  const flaw = flawIn(edit);
  if (flaw) throw new Failure(`An edit was not saved in ${connection.path}, because ${flaw}.`);
  if (edit.changes.length === 0) return;

  const claimed = [...perform(connection, edit, changed), ...listed.map(subjects.listing)];
  if (!edit.keepsRedo) connection.run('DELETE FROM journal WHERE undone = 1');
  const step =
    (edit.continues && extendLastStep(connection, edit)) ||
    connection.run(
      'INSERT INTO journal (name, recordingId, time, undone, changes) VALUES (?, ?, ?, 0, ?)',
      edit.name,
      edit.recordingId,
      Date.now(),
      JSON.stringify(edit.changes),
    ).lastInsertRowid;
  for (const subject of claimed) connection.run('INSERT OR IGNORE INTO claims VALUES (?, ?)', subject, step);
  if (edit.keepsRedo) moveRedoAfter(connection, Number(step), edit.name);
}

/** Puts the undone steps after this one, as far as they can still be redone on top of it. The rest are dropped. */
function moveRedoAfter(connection: Connection, newest: number, name: string): void {
  const undone = connection.rows<HistoryStep>('SELECT step, name FROM journal WHERE undone = 1 ORDER BY step');
  const canRedo = (entry: HistoryStep): boolean => {
    try {
      // An earlier round of the same work would double it.
      return entry.name !== name && travel(connection, 'redo', new Set()) !== null;
    } catch {
      return false;
    }
  };
  const spoilt = connection.rehearse(() => undone.findIndex((entry) => !canRedo(entry)));
  for (const { step } of spoilt < 0 ? undone : undone.slice(0, spoilt)) {
    const copy =
      'INSERT INTO journal SELECT NULL, name, recordingId, time, undone, changes FROM journal WHERE step = ?';
    connection.run('UPDATE claims SET step = ? WHERE step = ?', connection.run(copy, step).lastInsertRowid, step);
  }
  connection.run('DELETE FROM journal WHERE undone = 1 AND step < ?', newest);
}

function extendLastStep(connection: Connection, { name, changes }: Edit): number | undefined {
  const [last] = connection.rows<{ step: number; name: string; changes: string }>(
    'SELECT * FROM journal ORDER BY step DESC LIMIT 1',
  );
  const earlier: Change[] = last?.name === name ? JSON.parse(last.changes) : [];
  const [next] = changes;
  const isSameRow = next.before !== null && next.before.id === earlier[0]?.after?.id;
  // A rating moves on from one piece to the next.
  if (!isSameRow && !(next.table === 'pieces' && earlier.length > 0)) return undefined;
  connection.run('UPDATE journal SET changes = ? WHERE step = ?', JSON.stringify([...earlier, ...changes]), last.step);
  return last.step;
}

/** Undoes or redoes until this step is the last one done. */
export function travelTo(connection: Connection, target: number, changed: Set<string>): void {
  for (const { step, undone } of listHistory(connection)) {
    if (undone === step <= target) travel(connection, undone ? 'redo' : 'undo', changed);
  }
}

/** Takes one step back or forward, and gives the edit as it was applied. */
export function travel(connection: Connection, direction: 'undo' | 'redo', changed: Set<string>): Edit | null {
  const undoing = direction === 'undo';
  const [entry] = connection.rows<Omit<Edit, 'changes'> & { step: number; changes: string }>(
    `SELECT * FROM journal WHERE undone = ? ORDER BY step ${undoing ? 'DESC' : 'ASC'} LIMIT 1`,
    Number(!undoing),
  );
  if (!entry) return null;
  const recorded: Edit = { name: entry.name, recordingId: entry.recordingId, changes: JSON.parse(entry.changes) };
  if (!isEdit(recorded)) throw new Failure(`${connection.path} is damaged: its history cannot be read.`);
  const edit = undoing ? invert(recorded) : recorded;
  perform(connection, edit, changed);
  connection.run('UPDATE journal SET undone = ? WHERE step = ?', Number(undoing), entry.step);
  // Nothing may be undone out of sight.
  connection.run('UPDATE recordings SET removed = 0 WHERE id = ? AND removed', edit.recordingId);
  return followListings(connection, entry.step, changed) ? { ...edit, recordingId: null } : edit;
}

/** Of the recordings that a step put in the library, lists those that have tracks. Says whether any was taken out. */
function followListings(connection: Connection, step: number, changed: Set<string>): boolean {
  const claimed = new Set(connection.column<string>('SELECT subject FROM claims WHERE step = ?', step));
  const listed = [...changed].filter((id) => claimed.has(subjects.listing(id)));
  const empty = new Set(listed.filter((id) => tracksOf(connection, id).length === 0));
  for (const id of listed) (empty.has(id) ? removeRecording : listRecording)(connection, id, changed);
  return empty.size > 0;
}

export function listHistory(connection: Connection, latest: number = -1): HistoryStep[] {
  return connection
    .rows<HistoryStep>(
      'SELECT step, name, recordingId, time, undone FROM journal WHERE step > 0 ORDER BY step DESC LIMIT ?',
      latest,
    )
    .reverse()
    .map((entry) => ({ ...entry, undone: Boolean(entry.undone) }));
}
