import { keysWithin } from './box.ts';
import { timelineOf, type Contents } from './contents.ts';
import { added, removed, type Change } from './edit.ts';
import { newId } from './id.ts';
import { admitLabels } from './label-edits.ts';
import { join } from './segment-edits.ts';
import type { Segment } from './segment.ts';
import { overlap, span, type Span } from './time.ts';
import type { Track } from './track.ts';

/**
 * Makes a track say, within a span, what these segments say. One that runs on past the span joins its like there.
 *
 *     track    |--Ana--|----Ben----|
 *     given    |----Ana----|--Ben--|
 *     span             |---|
 *     result   |----Ana----|--Ben--|
 */
export function overwrite(contents: Contents, track: Track, within: Span, given: readonly Segment[]): Change[] {
  const old = timelineOf(contents, track.id)
    .touching(within)
    .filter(({ begin, end }) => end > begin);
  const cut = (segments: readonly Segment[], part: Span): Segment[] =>
    segments.filter((each) => overlap(each, part) > 0).map((each) => clipped(each, part, track));
  const [earlier, later] = [cut(old, span(0, within.begin)), cut(old, span(within.end, Infinity))];
  const inside = given
    .filter((each) => overlap(each, within) > 0)
    .map((whole) => {
      const piece = clipped(whole, within, track);
      const neighbours = [
        ...pluck(earlier, ({ label, end }) => label === whole.label && end === piece.begin && end > whole.begin),
        ...pluck(later, ({ label, begin }) => label === whole.label && begin === piece.end && begin < whole.end),
      ];
      return (join([piece, ...neighbours], false).at(-1)?.after as Segment | undefined) ?? { ...piece, checked: true };
    });
  // A segment that only meets the span, and that nothing joined, stays the very same.
  const untouched = new Set(
    old.filter((each) => [earlier, later].some((side) => pluck(side, (piece) => isWhole(piece, each)).length > 0)),
  );
  return [
    ...admitLabels(
      contents,
      track,
      inside.map(({ label }) => label),
    ),
    ...old.filter((each) => !untouched.has(each)).map((each) => removed('segments', each)),
    ...[...earlier, ...inside, ...later].map((each) => added('segments', each)),
  ];
}

function isWhole(piece: Segment, segment: Segment): boolean {
  return piece.begin === segment.begin && piece.end === segment.end && piece.label === segment.label;
}

/** Takes the first that fits out of the list. */
function pluck(segments: Segment[], fits: (segment: Segment) => boolean): Segment[] {
  const index = segments.findIndex(fits);
  return index < 0 ? [] : segments.splice(index, 1);
}

function clipped(segment: Segment, part: Span, { id: trackId }: Track): Segment {
  const { begin, end } = span(Math.max(segment.begin, part.begin), Math.min(segment.end, part.end));
  const boxes = segment.boxes && keysWithin(segment.boxes, { begin, end });
  return { ...segment, id: newId(), trackId, begin, end, boxes };
}
