import { timelineOf, type Contents } from '../annotation/contents.ts';
import { added, changed, removed, type Change } from '../annotation/edit.ts';
import { newId } from '../annotation/id.ts';
import type { Labelled, Segment } from '../annotation/segment.ts';
import { byTime, lengthOf, overlap, support, type Span } from '../annotation/time.ts';
import { refuseIfLocked } from '../annotation/track-edits.ts';
import type { Track } from '../annotation/track.ts';
import { without } from '../scoring/regions.ts';
import type { Subject } from './subject.ts';

/** What is left of a proposal beside settled time is kept if it is half of it, or this many microseconds. */
const SHORTEST_REMNANT = 1_000_000;

type Noted = Labelled & { readonly note?: string };

/** Kept with a segment, to tell it from other unchecked ones and to show whether anyone has touched it. */
interface Mark extends Noted {
  readonly from: Subject['needs'];
}

function markOf({ extra }: Segment): Mark | undefined {
  return extra?.proposed as Mark | undefined;
}

/** Whether a taught model proposed it, and nobody has ruled on it yet. */
export function isProposal(segment: Segment): boolean {
  return !segment.checked && Boolean(markOf(segment));
}

export function isFromPicture(segment: Segment): boolean {
  return markOf(segment)?.from === 'picture';
}

/** One that has been cut or given a note is partly someone's work. */
export function isReplaceable(segment: Segment): boolean {
  return isProposal(segment) && keyOf(markOf(segment)!) === keyOf(segment) && !segment.boxes;
}

/** "shot-12" says where the cuts are, and nothing of what lies between them. */
export function isBareShot({ label }: Labelled): boolean {
  return /^shot-\d+$/.test(label);
}

export function keyOf({ begin, end, label, note = '' }: Noted): string {
  return JSON.stringify([begin, end, label, note]);
}

export function proposed(
  { id: trackId }: Track,
  { begin, end, label, confidence, note = '' }: Noted & Pick<Segment, 'confidence'>,
  from: Subject['needs'],
): Segment {
  const extra = { proposed: { begin, end, label, from, ...(note && { note }) } satisfies Mark };
  return { id: newId(), trackId, begin, end, label, confidence, checked: false, note, boxes: null, extra };
}

/** The parts of a proposal that are worth asking about, outside `settled`, which is sorted by time. */
export function remnants<Each extends Span>(proposal: Each, settled: readonly Span[]): Each[] {
  return without([proposal], settled)
    .filter((part) => lengthOf(part) >= Math.min(SHORTEST_REMNANT, lengthOf(proposal) / 2) && lengthOf(part) > 0)
    .map(({ begin, end }) => ({ ...proposal, begin, end }));
}

/** Says that a stretch holds nothing but the segments that people have put in it. Proposals there are withdrawn. */
export function markEmpty(contents: Contents, track: Track, stretch: Span): Change[] {
  refuseIfLocked(track);
  const within = timelineOf(contents, track.id)
    .touching(stretch)
    .filter((segment) => overlap(segment, stretch) > 0);
  const staying = within.filter((segment) => !isReplaceable(segment) && !isBareShot(segment));
  const withdrawn = within
    .filter(isReplaceable)
    .flatMap((segment) => [
      removed('segments', segment),
      ...remnants(segment, [stretch]).map((part) => added('segments', proposed(track, part, markOf(segment)!.from))),
    ]);
  return [...withdrawn, ...withSilences(track, [...(track.silences ?? []), ...without([stretch], staying)])];
}

export function unmarkEmpty(track: Track, stretch: Span): Change[] {
  refuseIfLocked(track);
  return withSilences(track, without(support(track.silences ?? []), [stretch]));
}

/** Removes a proposal, and remembers its time as empty, but for what is checked or still to be asked. */
export function reject(contents: Contents, track: Track, proposal: Segment): Change[] {
  const others = timelineOf(contents, track.id)
    .touching(proposal)
    .filter((each) => each.id !== proposal.id && (each.checked || isProposal(each)) && !isBareShot(each));
  const empty = without([proposal], others);
  return [removed('segments', proposal), ...withSilences(track, [...(track.silences ?? []), ...empty])];
}

function withSilences(track: Track, spans: readonly Span[]): Change[] {
  const [before, silences] = [track.silences ?? [], support(spans)];
  const isSame = before.length === silences.length && before.every((each, at) => byTime(each, silences[at]) === 0);
  return isSame ? [] : [changed('tracks', track, { silences })];
}
