import { samplesOf } from '../../annotation/curve.ts';
import { AXES } from '../../annotation/track.ts';
import { writeSeconds, type FileRecording, type FileTrack } from '../format.ts';

/** Stands in a track's name for both axes: "affect-Ana" is "valence-Ana" and "arousal-Ana". */
export const BOTH_AXES = 'affect';

const COLUMNS = [...AXES, 'value'] as const;

/** A row for each step that has a value, under the columns that every CSV starts with. Two axes share their rows. */
export function curveRows(recordings: readonly FileRecording[]): (string | number)[][] {
  const columnOf = ({ curve }: FileTrack): (typeof COLUMNS)[number] => curve?.axis ?? 'value';
  const curves = recordings.flatMap(({ tracks }) => tracks.filter(({ curve }) => curve));
  const columns = COLUMNS.filter((column) => curves.some((track) => columnOf(track) === column));
  const rows: (string | number)[][] = [['recording', 'track', 'begin', 'end', 'label', ...columns]];
  for (const { id, tracks } of recordings) {
    const sets = Map.groupBy(
      tracks.filter(({ curve }) => curve),
      (track) => JSON.stringify([jointName(track), track.curve!.step, jointName(track) === track.name]),
    );
    for (const set of sets.values()) {
      const [name, { step }] = [set.length > 1 ? jointName(set[0]) : set[0].name, set[0].curve!];
      const samples = columns.map((column) => {
        const track = set.find((each) => columnOf(each) === column);
        return samplesOf(track?.pieces ?? [], track?.curve!.values);
      });
      for (let index = 0; samples.some(({ length }) => index < length); index++) {
        const cells = samples.map((each) => (Number.isNaN(each[index] ?? NaN) ? '' : each[index]));
        if (cells.every((cell) => cell === '')) continue;
        rows.push([id, name, writeSeconds(index * step), writeSeconds((index + 1) * step), '', ...cells]);
      }
    }
  }
  return rows;
}

function jointName({ name, curve }: FileTrack): string {
  return curve?.axis && name.startsWith(curve.axis) ? name.replace(curve.axis, BOTH_AXES) : name;
}
