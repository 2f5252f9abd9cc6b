import { boxAt, type BoxKey } from '../../../annotation/box.ts';
import { byTime, fromSeconds, lengthOf, span, type Micros, type Span } from '../../../annotation/time.ts';
import { centroid, dot, type WeightedVector } from '../../../learning/vectors.ts';
import { nearness } from '../areas.ts';
import { leastAlike, type Recogniser } from '../identity/recogniser.ts';

/** The longest absence within a shot that one segment bridges. */
const BRIDGE = fromSeconds(2);
/** A face that is at rest when first or last seen, this near a cut, was there at the cut. */
const NEAR_CUT = fromSeconds(0.8);
/** A face that is seen more briefly than this, and not for a whole shot, is a passer-by or a mistake. */
export const BRIEFEST = fromSeconds(0.6);
/** The nearness of two boxes that may be one face, and of a face that has hardly moved. */
const SAME_PLACE = 0.4;
const AT_REST = 0.75;
/** The quality under which a view that looks unlike someone may still be of them. */
const POOR_VIEW = 0.5;

/** What a face or a costume looked like, and where it was best seen. Its weight is how well. */
export interface Likeness extends WeightedVector {
  readonly view: BoxKey;
}

export interface Portrait {
  readonly face: Likeness;
  readonly costume: Likeness | null;
  /** The detector's, in close-up. */
  readonly score: number;
}

export interface FaceTrack extends Span {
  readonly boxes: readonly BoxKey[];
  /** When the face went out of sight, if the costume alone carries it from there to the end. */
  readonly carriedFrom?: Micros;
  /** One for each of its trails that a close look confirmed. */
  readonly portraits: readonly Portrait[];
}

/** Several likenesses as one, with the view of the first. */
export function blend(likenesses: readonly Likeness[]): Likeness {
  return { ...likenesses[0], vector: centroid(likenesses) };
}

export function faceOf({ portraits }: FaceTrack): Likeness {
  return blend(portraits.map((portrait) => portrait.face));
}

export function costumeOf({ portraits }: FaceTrack): Likeness | null {
  const costumes = portraits.flatMap((portrait) => portrait.costume ?? []);
  return costumes.length > 0 ? blend(costumes) : null;
}

/** The tracks of each shot. A piece that begins in one place where another ended joins it, unless they look unalike. */
export function tracksByShot(
  pieces: readonly FaceTrack[],
  shots: readonly Span[],
  recogniser: Recogniser,
): FaceTrack[][] {
  const sorted = pieces.toSorted(byTime);
  const continues = (earlier: FaceTrack, later: FaceTrack): boolean => {
    if (nearness(earlier.boxes.at(-1)!, later.boxes[0]) < SAME_PLACE) return false;
    const [first, second] = [earlier, later].map(({ portraits }) => portraits.at(0)?.face);
    if (!first || !second) return true;
    return dot(first.vector, second.vector) >= leastAlike(recogniser, Math.min(first.weight, second.weight), 1);
  };
  let next = 0;
  return shots.map((shot) => {
    const first = next;
    while (next < sorted.length && sorted[next].begin < shot.end) next++;
    return join(sorted.slice(first, next), continues)
      .filter((track) => track.portraits.length > 0)
      .filter((track, _, all) => !all.some((other) => isLapseOf(other, track)))
      .map((track, _, all) => fitted(track, shot, all))
      .filter((track) => lengthOf(track) >= Math.min(BRIEFEST, lengthOf(shot)));
  });
}

/** Joins tracks, given in order of time, across short gaps. Portraits end up best first. */
export function join(
  tracks: readonly FaceTrack[],
  continues: (earlier: FaceTrack, later: FaceTrack) => boolean,
): FaceTrack[] {
  const chains: FaceTrack[][] = [];
  let recent: FaceTrack[][] = [];
  for (const track of tracks) {
    recent = recent.filter((chain) => track.begin - chain.at(-1)!.end <= BRIDGE);
    const chain = recent.find((each) => each.at(-1)!.end <= track.begin && continues(each.at(-1)!, track));
    if (chain) chain.push(track);
    else recent.push((chains[chains.length] = [track]));
  }
  return chains.map((chain) => ({
    ...span(chain[0].begin, chain.at(-1)!.end),
    carriedFrom: chain.at(-1)!.carriedFrom,
    boxes: chain.flatMap((track) => track.boxes),
    portraits: chain
      .flatMap((track) => track.portraits)
      .sort((first, second) => second.face.weight - first.face.weight),
  }));
}

/** Whether a track is a poor glimpse of another's own head, in a gap which that one bridges. */
function isLapseOf(other: FaceTrack, { begin, end, portraits: [{ face }] }: FaceTrack): boolean {
  const isInside = other.begin < begin && end < other.end;
  return isInside && face.weight < POOR_VIEW && nearness(boxAt(other.boxes, face.view.time), face.view) >= SAME_PLACE;
}

/** Stretches a track to a cut that it nearly reaches, unless the gap holds another track, which may be the same person. */
function fitted(track: FaceTrack, shot: Span, all: readonly FaceTrack[]): FaceTrack {
  // A glimpse must not grow into an appearance.
  const reach = Math.min(NEAR_CUT, lengthOf(track) / 2);
  const reaches = (edge: number, cut: number, inwards: number): boolean =>
    Math.abs(edge - cut) <= reach && nearness(boxAt(track.boxes, edge), boxAt(track.boxes, edge + inwards)) > AT_REST;
  const isFirst = (): boolean => all.every((other) => other.end > track.begin);
  const isLast = (): boolean => all.every((other) => other.begin < track.end);
  const begin = reaches(track.begin, shot.begin, NEAR_CUT) && isFirst() ? shot.begin : track.begin;
  const end = (reaches(track.end, shot.end, -NEAR_CUT) && isLast()) || track.end > shot.end ? shot.end : track.end;
  return { ...track, begin, end };
}
