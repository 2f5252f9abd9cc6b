import { timelineOf, type Contents } from '../../../annotation/contents.ts';
import { added, removed, type Change } from '../../../annotation/edit.ts';
import { newId } from '../../../annotation/id.ts';
import type { Segment } from '../../../annotation/segment.ts';
import { byTime, support, type Span } from '../../../annotation/time.ts';
import { newTrack, refuseIfLocked } from '../../../annotation/track-edits.ts';
import type { Track } from '../../../annotation/track.ts';
import { without } from '../../../scoring/regions.ts';
import { partOf } from '../tracks.ts';

export const SUMMARY = 'summary';
/** Microseconds. Less than this beside a pinned segment comes of rounding its ends to frames. */
const SLIVER = 20_000;

export function summaryTrack({ tracks }: Contents): Track | undefined {
  return tracks.find(({ name, curve }) => name === SUMMARY && !curve);
}

/** What the summary shows, whatever its segments are called and however they overlap. */
export function keptSpans(contents: Contents): Span[] {
  const track = summaryTrack(contents);
  return track ? support(timelineOf(contents, track.id).segments).filter(({ begin, end }) => end > begin) : [];
}

/** A split checks nothing, so each piece remembers the span that was chosen for it. */
function isAsChosen(segment: Segment): boolean {
  const chosen = segment.extra?.chosen as Span | undefined;
  return chosen ? byTime(chosen, segment) === 0 : false;
}

/** The segments that a person made, changed or checked. A new summary is built around them. */
export function pinnedIn(contents: Contents): Segment[] {
  const track = summaryTrack(contents);
  const isPinned = (segment: Segment): boolean => segment.checked || segment.note !== '' || !isAsChosen(segment);
  return track ? timelineOf(contents, track.id).segments.filter(isPinned) : [];
}

/** Puts the pieces in the summary track in place of all that is not pinned. A new track goes above the curves. */
export function replaceSummary(contents: Contents, recordingId: string, pieces: readonly Span[]): Change[] {
  const existing = summaryTrack(contents);
  const track = existing ?? newSummaryTrack(contents, recordingId);
  refuseIfLocked(track);
  const pinned = new Set(pinnedIn(contents));
  const stale = timelineOf(contents, track.id).segments.filter((segment) => !pinned.has(segment));
  const fields = { trackId: track.id, label: '', confidence: null, checked: false, note: '', boxes: null };
  const fresh = without(pieces, support(pinned)).filter(({ begin, end }) => end - begin >= SLIVER);
  return [
    ...(existing ? [] : [added('tracks', track)]),
    ...stale.map((segment) => removed('segments', segment)),
    ...fresh.map((piece) => added('segments', { ...piece, ...fields, id: newId(), extra: { chosen: { ...piece } } })),
  ];
}

function newSummaryTrack(contents: Contents, recordingId: string): Track {
  const origin = { by: 'analyser', analyser: SUMMARY, engine: SUMMARY, models: [], settings: {} } as const;
  const track = newTrack(contents, { recordingId, name: SUMMARY, role: 'other', layout: 'packed', origin });
  const below = partOf(contents.tracks, 'fused');
  if (!below) return track;
  const above = contents.tracks[contents.tracks.indexOf(below) - 1]?.position ?? below.position - 2;
  return { ...track, position: (above + below.position) / 2 };
}
