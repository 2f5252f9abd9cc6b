import { createHash } from 'node:crypto';
import { type Id, newId } from '#app/annotation/id.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { tracksOf } from '../annotations.ts';
import { isClaimed, subjects } from '../claims.ts';
import type { Connection } from '../connection.ts';
import { insertRow, selectRows, updateRow } from '../rows.ts';
import { isNamed, type Merging, personIn } from './merging.ts';

const FINDING = '"begin", "end", label, confidence, boxes';

/** Gives the target's id for each of a recording's tracks. One that the target has already is not added again. */
export function mergeTracks(merging: Merging, from: string, to: string): Map<Id, Id> {
  const { source, target } = merging;
  const present = tracksOf(target, to);
  const arriving = tracksOf(source, from);
  const ownNames = new Set(arriving.map(({ name }) => name));
  const ids = new Map<Id, Id>();
  for (const track of arriving) {
    const taken = new Set(ids.values());
    const twin = present.find((each) => !taken.has(each.id) && isTwin(merging, track, each));
    const id = twin ? adoptPeople(merging, track, twin) : copyTrack(merging, track, to, ownNames);
    merging.carryClaim(subjects.track(track.id), subjects.track(id));
    ids.set(track.id, id);
  }
  return ids;
}

function vocabularyOf(connection: Connection, { id }: Track): Label[] {
  return selectRows(connection, 'labels', 'WHERE trackId = ? ORDER BY id', id);
}

/** Each label of a track with its like in a twin. */
function pairLabels({ source, target }: Merging, track: Track, twin: Track): [Label, Label][] {
  const theirs = new Map(vocabularyOf(target, twin).map((label) => [label.text, label]));
  return vocabularyOf(source, track).map((label) => [label, theirs.get(label.text)!]);
}

/** The same maker and the same content, under the same name or the one that an earlier merge gave it. */
function isTwin(merging: Merging, track: Track, other: Track): boolean {
  const { source, target } = merging;
  const stem = ({ name }: Track): string => name.replace(/(-\d+)+$/, '');
  if (stem(track) !== stem(other) || digestOf(source, track) !== digestOf(target, other)) return false;
  return pairLabels(merging, track, other).every(([ours, theirs]) => {
    const [one, another] = [personIn(source, ours.personId), personIn(target, theirs.personId)];
    return !isNamed(one) || !isNamed(another) || one?.name === another?.name;
  });
}

/** Of all that a track says, without its ids or how it is shown. */
function digestOf(connection: Connection, { id, role, origin, curve, silences, extra }: Track): string {
  const digest = createHash('sha256').update(JSON.stringify([role, origin, curve, silences, extra]));
  const parts = {
    labels: 'text, apart, notPerson, extra',
    segments: `${FINDING}, checked, note, extra`,
    pieces: '"first", "values"',
    findings: FINDING,
  };
  for (const [table, columns] of Object.entries(parts)) {
    const rows = connection.column(`SELECT json_array(${columns}) FROM ${table} WHERE trackId = ? ORDER BY 1`, id);
    digest.update(`${table}:${rows.join()}`);
  }
  return digest.digest('hex');
}

/** A twin takes on the people that only the arriving track knows. */
function adoptPeople(merging: Merging, track: Track, twin: Track): Id {
  const { source, target } = merging;
  for (const [ours, theirs] of pairLabels(merging, track, twin)) {
    const gains =
      theirs.personId === null ||
      (isNamed(personIn(source, ours.personId)) && !isNamed(personIn(target, theirs.personId)));
    const personId = gains ? merging.person(ours.personId) : theirs.personId;
    if (!isClaimed(target, subjects.label(theirs.id))) updateRow(target, 'labels', { ...theirs, personId });
    merging.carryClaim(subjects.label(ours.id), subjects.label(theirs.id));
  }
  return twin.id;
}

/** Every row gets a new id, since copies of one project have the same ids for what may no longer be the same. */
function copyTrack(merging: Merging, track: Track, recordingId: string, ownNames: ReadonlySet<string>): Id {
  const { source, target, notes } = merging;
  const present = tracksOf(target, recordingId);
  const isTaken = (name: string): boolean =>
    present.some((each) => each.name === name) ||
    isClaimed(target, subjects.trackName(recordingId, name)) ||
    (name !== track.name && ownNames.has(name));
  const [trackId, name] = [newId(), uniqueName(track.name, isTaken)];
  insertRow(target, 'tracks', {
    ...track,
    id: trackId,
    recordingId,
    name,
    position: (present.at(-1)?.position ?? -1) + 1,
  });
  if (name !== track.name) {
    notes.push(
      `In "${recordingId}", the track "${track.name}" of ${source.path} differs from the one before it, and is now "${name}".`,
    );
  }

  for (const label of vocabularyOf(source, track)) {
    const id = newId();
    insertRow(target, 'labels', { ...label, id, trackId, personId: merging.person(label.personId) });
    merging.carryClaim(subjects.label(label.id), subjects.label(id));
  }
  const segmentIds = new Map<Id, Id>();
  for (const segment of selectRows(source, 'segments', 'WHERE trackId = ? ORDER BY id', track.id)) {
    segmentIds.set(segment.id, newId());
    insertRow(target, 'segments', { ...segment, id: segmentIds.get(segment.id)!, trackId });
  }
  for (const piece of selectRows(source, 'pieces', 'WHERE trackId = ?', track.id)) {
    insertRow(target, 'pieces', { ...piece, id: newId(), trackId });
  }
  const columns = `${FINDING}, view, embedding`;
  for (const { segmentId, ...found } of source.rows<{ segmentId: Id }>(
    `SELECT segmentId, ${columns} FROM findings WHERE trackId = ?`,
    track.id,
  )) {
    target.run(
      `INSERT INTO findings (segmentId, trackId, ${columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      segmentIds.get(segmentId) ?? newId(),
      trackId,
      ...Object.values(found),
    );
  }
  for (const { width, data } of source.rows<{ width: number; data: Buffer }>(
    'SELECT width, data FROM signals WHERE trackId = ?',
    track.id,
  )) {
    target.run('INSERT INTO signals VALUES (?, ?, ?)', trackId, width, data);
  }
  return trackId;
}
