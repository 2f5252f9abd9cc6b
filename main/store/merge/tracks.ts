import { createHash } from 'node:crypto';
import { type Id, newId } from '#app/annotation/id.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { tracksOf } from '../annotations.ts';
import { isClaimed, subjects } from '../claims.ts';
import type { Connection } from '../connection.ts';
import { insertRow, selectRows, updateRow } from '../rows.ts';
import { forgetTrack } from '../save-findings.ts';
import { isKept } from '../stored-index.ts';
import { isNamed, type Merging, personIn } from './merging.ts';

const FINDING = '"begin", "end", label, confidence, boxes';

const FIRST_PASS = { findings: FINDING };
const CONTENT = {
  labels: 'text, apart, notPerson, extra',
  segments: `${FINDING}, checked, note, extra`,
  pieces: '"first", "values"',
  ...FIRST_PASS,
};

/**
 * Gives the target's id for each of a recording's tracks. One that the target has already is not added again, and a
 * first pass that nobody has touched gives way to its corrected form, whichever project comes first.
 */
export function mergeTracks(merging: Merging, from: string, to: string): Map<Id, Id> {
  const { source, target } = merging;
  const present = tracksOf(target, to);
  const arriving = tracksOf(source, from);
  const ownNames = new Set(arriving.map(({ name }) => name));
  const ids = new Map<Id, Id>();
  for (const track of arriving) {
    const taken = new Set(ids.values());
    const namesakes = present.filter((each) => !taken.has(each.id) && stemOf(each) === stemOf(track));
    const id = place(merging, track, namesakes, (position) => copyTrack(merging, track, to, ownNames, position));
    merging.carryClaim(subjects.track(track.id), subjects.track(id));
    ids.set(track.id, id);
  }
  return ids;
}

/** An earlier merge may have numbered a track's name. */
function stemOf({ name }: Track): string {
  return name.replace(/(-\d+)+$/, '');
}

function place(merging: Merging, track: Track, namesakes: readonly Track[], copy: (position?: number) => Id): Id {
  const { source, target } = merging;
  const isCorrected = isKept(source, track);
  const outdated =
    isCorrected &&
    namesakes.find(
      (each) =>
        each.name === track.name &&
        !isKept(target, each) &&
        isSamePass(merging, track, each) &&
        // Those of a separate analysis would part it from the tracks that stay.
        vocabularyOf(target, each).every(({ personId }) => personId === null || personIn(source, personId)),
    );
  if (outdated) {
    forgetTrack(target, outdated);
    return copy(outdated.position);
  }
  const twin = namesakes.find((each) => isTwin(merging, track, each));
  if (twin) return adoptPeople(merging, track, twin);
  const corrected = isCorrected ? undefined : namesakes.find((each) => isSamePass(merging, track, each));
  return corrected?.id ?? copy();
}

function isSamePass({ source, target }: Merging, track: Track, other: Track): boolean {
  const passOf = (connection: Connection, { id, role, origin, curve }: Track): string =>
    digestOf(connection, id, [role, origin, curve], FIRST_PASS);
  return passOf(source, track) === passOf(target, other);
}

function vocabularyOf(connection: Connection, { id }: Track): Label[] {
  return selectRows(connection, 'labels', 'WHERE trackId = ? ORDER BY id', id);
}

/** Each label of a track with its like in a twin. */
function pairLabels({ source, target }: Merging, track: Track, twin: Track): [Label, Label][] {
  const theirs = new Map(vocabularyOf(target, twin).map((label) => [label.text, label]));
  return vocabularyOf(source, track).map((label) => [label, theirs.get(label.text)!]);
}

/** The same maker and the same content, whatever its ids and however it is shown. */
function isTwin(merging: Merging, track: Track, other: Track): boolean {
  const { source, target } = merging;
  const contentOf = (connection: Connection, { id, role, origin, curve, silences, extra }: Track): string =>
    digestOf(connection, id, [role, origin, curve, silences, extra], CONTENT);
  if (contentOf(source, track) !== contentOf(target, other)) return false;
  return pairLabels(merging, track, other).every(([ours, theirs]) => {
    const [one, another] = [personIn(source, ours.personId), personIn(target, theirs.personId)];
    return !isNamed(one) || !isNamed(another) || one?.name === another?.name;
  });
}

/** Of some fields of a track, and of some columns of its rows in each table. */
function digestOf(connection: Connection, id: Id, fields: readonly unknown[], parts: Record<string, string>): string {
  const digest = createHash('sha256').update(JSON.stringify(fields));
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
function copyTrack(
  merging: Merging,
  track: Track,
  recordingId: string,
  ownNames: ReadonlySet<string>,
  position?: number,
): Id {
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
    position: position ?? (present.at(-1)?.position ?? -1) + 1,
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
