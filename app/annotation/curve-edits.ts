import { Failure } from '../failure.ts';
import { piecesOf, type Contents } from './contents.ts';
import { blankPiece, firstOfPiece, MOST_VALUES, PIECE_LENGTH, rangeOf, rounded, type Patch } from './curve.ts';
import { added, changed, removed, type Change } from './edit.ts';
import { newId } from './id.ts';
import type { Span } from './time.ts';
import type { CurveTrack } from './track.ts';

/** Makes a curve say these values from an index on. Null rubs out what a person had said there. */
export function drawCurve(contents: Contents, track: CurveTrack, { first, values }: Patch): Change[] {
  const end = first + values.length;
  if (end > MOST_VALUES) throw new Failure(`A curve cannot have more than ${MOST_VALUES.toLocaleString('en')} values.`);
  const range = rangeOf(track.curve);
  const changes: Change[] = [];
  for (let start = firstOfPiece(first); start < end; start += PIECE_LENGTH) {
    const piece = piecesOf(contents, track.id).get(start);
    const before = piece?.values ?? blankPiece();
    const after = before.map((kept, at) => {
      const given = values[start + at - first];
      if (given === undefined) return kept;
      return given === null ? null : rounded(Math.min(range[1], Math.max(range[0], given)), range);
    });
    if (after.every((value, at) => value === before[at])) continue;
    if (!piece) changes.push(added('pieces', { id: newId(), trackId: track.id, first: start, values: after }));
    else if (after.every((value) => value === null)) changes.push(removed('pieces', piece));
    else changes.push(changed('pieces', piece, { values: after }));
  }
  return changes;
}

/** Gives one value, or none, to every step that begins within a span. */
export function fillCurve(contents: Contents, track: CurveTrack, { begin, end }: Span, value: number | null): Change[] {
  const [first, last] = [begin, end].map((time) => Math.ceil(time / track.curve.step));
  return drawCurve(contents, track, { first, values: Array<number | null>(last - first).fill(value) });
}
