import type { Finding, FoundTrack } from '#app/analysers/findings.ts';
import { type Id, newId } from '#app/annotation/id.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Role, Track } from '#app/annotation/track.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { IN_RECORDING, tracksOf } from './annotations.ts';
import { isClaimed, subjects } from './claims.ts';
import { freshColours } from './colours.ts';
import type { Connection } from './connection.ts';
import { keepFirstPass } from './first-pass.ts';
import { deleteRow, insertRow } from './rows.ts';
import { forgetLinks, forgetUnusedPeople, saveCast } from './save-cast.ts';
import { isKept, keepSignal } from './stored-index.ts';

/** Tracks arrive as their workers finish, and are shown in this order all the same. */
const ROLE_ORDER: readonly Role[] = ['voices', 'faces', 'costumes', 'people', 'shots', 'other'];
const LABEL_KEYS = '123456789';

export function saveFindings(connection: Connection, recordingId: string, found: readonly FoundTrack[]): Track[] {
  const people = connection.column<Id>(
    `SELECT DISTINCT personId FROM labels WHERE personId IS NOT NULL AND ${IN_RECORDING}`,
    recordingId,
  );
  const saved = found.map((each) => saveTrack(connection, recordingId, each));
  const speaking = saved.find((_, n) => found[n].name === 'speaking');
  found.forEach(({ cast }, n) => cast && saveCast(connection, saved[n], cast, speaking));
  forgetUnusedPeople(connection, people);
  return saved;
}

function saveTrack(connection: Connection, recordingId: string, found: FoundTrack): Track {
  const tracks = tracksOf(connection, recordingId);
  const named = (name: string): Track | undefined => tracks.find((track) => track.name === name);
  const isTaken = (track?: Track): boolean => track !== undefined && isKept(connection, track);
  const name = uniqueName(
    found.name,
    (each) => isTaken(named(each)) || isClaimed(connection, subjects.trackName(recordingId, each)),
  );

  const replaced = named(name);
  if (replaced) {
    const linked = [mainTrack(tracks, 'voices'), mainTrack(tracks, 'faces')];
    if (linked.includes(replaced)) {
      forgetLinks(connection, recordingId);
      // They describe the old labels, and would pass for finished work if the job stopped here.
      for (const made of ['people', 'speaking'].map(named)) if (made && !isTaken(made)) forgetTrack(connection, made);
    }
    forgetTrack(connection, replaced);
  }

  const track: Track = {
    id: newId(),
    recordingId,
    name,
    role: found.role,
    origin: found.origin,
    position: replaced?.position ?? positionFor(found.role, tracks),
    layout: found.layout ?? (found.role === 'shots' ? 'packed' : 'lanes'),
    hidden: false,
    locked: false,
    closed: false,
    curve: found.curve ?? null,
  };
  insertRow(connection, 'tracks', track);
  if (track.layout === 'lanes') saveVocabulary(connection, track, found.segments);
  if (found.signal) keepSignal(connection, track.id, found.signal);
  for (const finding of found.segments) saveSegment(connection, track, finding);
  return track;
}

export function forgetTrack(connection: Connection, { id }: Track): void {
  for (const table of ['findings', 'signals', 'segments', 'labels'])
    connection.run(`DELETE FROM ${table} WHERE trackId = ?`, id);
  deleteRow(connection, 'tracks', id);
}

/** Below the last track of its own or an earlier role, and without moving any other. */
function positionFor(role: Role, tracks: readonly Track[]): number {
  const above = tracks.findLastIndex((track) => ROLE_ORDER.indexOf(track.role) <= ROLE_ORDER.indexOf(role));
  const [upper, lower]: (Track | undefined)[] = [tracks[above], tracks[above + 1]];
  if (upper && lower) return (upper.position + lower.position) / 2;
  return upper ? upper.position + 1 : (lower?.position ?? 1) - 1;
}

function saveVocabulary(connection: Connection, { id: trackId, recordingId }: Track, found: readonly Finding[]): void {
  const nextColour = freshColours(
    connection.column<number>(`SELECT colour FROM labels WHERE ${IN_RECORDING}`, recordingId),
  );
  [...new Set(found.map(({ label }) => label))].forEach((text, n) => {
    const key = LABEL_KEYS.at(n) ?? null;
    insertRow(connection, 'labels', { id: newId(), trackId, text, colour: nextColour(), key, personId: null });
  });
}

function saveSegment(connection: Connection, { id: trackId }: Track, finding: Finding): void {
  const { begin, end, label, embedding = null, view = null } = finding;
  const id = newId();
  // Rounding can carry a cosine just past 1, and an edit of such a row would be refused.
  const confidence = finding.confidence === null ? null : Math.min(1, Math.max(0, finding.confidence));
  const boxes = finding.boxes?.length ? finding.boxes : null;
  insertRow(connection, 'segments', { id, trackId, begin, end, label, confidence, checked: false, note: '', boxes });
  keepFirstPass(connection, { segmentId: id, embedding, view });
}
