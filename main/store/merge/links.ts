import { type Id, newId } from '#app/annotation/id.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { tracksOf } from '../annotations.ts';
import { isClaimed, subjects } from '../claims.ts';
import { deleteRow, insertRow, selectRows, updateRow } from '../rows.ts';
import type { Merging } from './merging.ts';

/**
 * A link names labels of the main voices and faces tracks by their text. Where the source's tracks went beside those,
 * "voice-1" may be someone else, so a machine's guess about it is not repeated: its labels' person still records it.
 */
export function mergeLinks(merging: Merging, from: string, to: string, trackIds: ReadonlyMap<Id, Id>): void {
  const { source, target, notes } = merging;
  const [ours, theirs] = [tracksOf(source, from), tracksOf(target, to)];
  const isMain = (['voices', 'faces'] as const).every((role) => {
    const own = mainTrack(ours, role);
    return !own || trackIds.get(own.id) === mainTrack(theirs, role)?.id;
  });
  const voices = new Set(
    target.column('SELECT text FROM labels WHERE trackId = ?', mainTrack(theirs, 'voices')?.id ?? null),
  );
  // Where only one side has ruled on a voice, the other's guesses about it give way.
  const ruling = (voice: string): number =>
    Number(isClaimed(source, subjects.voice(from, voice))) - Number(isClaimed(target, subjects.voice(to, voice)));
  for (const { id, voice } of selectRows(target, 'links', 'WHERE recordingId = ? AND NOT checked', to))
    if (isMain && ruling(voice) > 0) deleteRow(target, 'links', id);
  const present = selectRows(target, 'links', 'WHERE recordingId = ?', to);

  for (const link of selectRows(source, 'links', 'WHERE recordingId = ? ORDER BY id', from)) {
    if (!link.checked && ruling(link.voice) < 0) continue;
    const same = present.find(({ voice, face }) => voice === link.voice && face === link.face);
    if (same) {
      if (link.checked && !isClaimed(target, subjects.voice(to, link.voice)))
        updateRow(target, 'links', { ...same, checked: true });
    } else if (isMain || link.checked || !voices.has(link.voice)) {
      insertRow(target, 'links', { ...link, id: newId(), recordingId: to });
    } else {
      notes.push(
        `In "${to}", ${source.path} guesses that "${link.voice}" is "${link.face}": that is kept as a person on its own tracks, not as a link.`,
      );
    }
  }
  // A voice that was renamed or merged away is still ruled on under its first label.
  const found = target.column(
    'SELECT DISTINCT label FROM findings WHERE trackId = ?',
    mainTrack(theirs, 'voices')?.id ?? null,
  );
  for (const voice of voices.union(new Set(found)))
    merging.carryClaim(subjects.voice(from, String(voice)), subjects.voice(to, String(voice)));
}
