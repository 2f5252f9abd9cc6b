import type { Cast } from '#app/analysers/findings.ts';
import { type Id, newId } from '#app/annotation/id.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { tracksOf } from './annotations.ts';
import { isClaimed, subjects } from './claims.ts';
import { freshColours } from './colours.ts';
import type { Connection } from './connection.ts';
import { deleteRow, insertRow, selectRows, updateRow } from './rows.ts';

/** Writes the links, and ties the labels of a new people track and of the main tracks to a person and a colour each. */
export function saveCast(
  connection: Connection,
  peopleTrack: Track,
  { characters, links }: Cast,
  speakingTrack?: Track,
): void {
  const { recordingId } = peopleTrack;
  forgetLinks(connection, recordingId);
  for (const link of links) {
    if (isClaimed(connection, subjects.voice(recordingId, link.voice))) continue;
    insertRow(connection, 'links', { ...link, id: newId(), recordingId, checked: false });
  }

  const tracks = tracksOf(connection, recordingId);
  const vocabulary = (track?: Track): Label[] =>
    track ? selectRows(connection, 'labels', 'WHERE trackId = ? ORDER BY id', track.id) : [];
  const [people, speaking] = [peopleTrack, speakingTrack].map(vocabulary);
  const [voices, faces, costumes] = (['voices', 'faces', 'costumes'] as const).map((role) =>
    vocabulary(mainTrack(tracks, role)),
  );
  const isSettled = ({ id, personId }: Label): boolean =>
    isClaimed(connection, subjects.label(id)) ||
    (personId !== null && isClaimed(connection, subjects.person(personId)));
  const everyLabel = [...people, ...voices, ...faces, ...speaking, ...costumes];
  const settled = new Set(everyLabel.filter(isSettled));
  const loose = new Set(everyLabel).difference(settled);
  const nextColour = freshColours([...settled].map(({ colour }) => colour));
  const among = (labels: Label[], texts: readonly string[]): Label[] =>
    labels.filter(({ text }) => texts.includes(text));

  characters.forEach((character, n) => {
    const labels = [
      ...among(people, [character.label]),
      ...among(voices, character.voices),
      ...among([...faces, ...speaking], character.faces),
      ...among(costumes, character.costumes),
    ];
    const known = labels.find((label) => settled.has(label));
    const colour = known?.colour ?? nextColour();
    let personId = known?.personId ?? null;
    if (personId === null || isClaimed(connection, subjects.personExists(personId))) {
      personId = newId();
      insertRow(connection, 'people', { id: personId, name: `Person ${n + 1}` });
    }
    for (const label of labels)
      if (loose.delete(label)) updateRow(connection, 'labels', { ...label, colour, personId });
  });
  for (const label of loose) updateRow(connection, 'labels', { ...label, colour: nextColour(), personId: null });
}

/** Removes the links that nobody has ruled on. */
export function forgetLinks(connection: Connection, recordingId: string): void {
  for (const { id, voice } of selectRows(connection, 'links', 'WHERE recordingId = ?', recordingId)) {
    if (!isClaimed(connection, subjects.voice(recordingId, voice))) deleteRow(connection, 'links', id);
  }
}

/** Removes those among `people` whom neither a label nor the journal refers to. */
export function forgetUnusedPeople(connection: Connection, people: readonly Id[]): void {
  for (const id of people) {
    if (isClaimed(connection, subjects.person(id))) continue;
    connection.run('DELETE FROM people WHERE id = ? AND NOT EXISTS (SELECT 1 FROM labels WHERE personId = ?)', id, id);
  }
}
