import { totalLength } from '../../../annotation/time.ts';
import { BRIEFEST, faceOf, type FaceTrack } from '../tracking/face-tracks.ts';
import { membersOf, seenTogether } from './grouping.ts';

/** A crowd is this many faces at once, each seen worse than this, behind a face this many times as tall. */
const CROWD = { faces: 4, quality: 0.5, dwarfing: 3 };

/** The people who are not worth a label: seen only for an instant, or only in a distant crowd. */
export function findExtras(tracks: readonly FaceTrack[], people: readonly number[]): Set<number> {
  const faces = tracks.map(faceOf);
  const company = tracks.map((_, track) => [track]);
  for (const [first, second] of seenTogether(tracks)) {
    company[first].push(second);
    company[second].push(first);
  }
  const distant = faces.map(
    ({ weight, view }, track) =>
      weight < CROWD.quality && company[track].some((other) => faces[other].view.height > CROWD.dwarfing * view.height),
  );
  const inCrowd = (track: number): boolean =>
    distant[track] && company[track].filter((other) => distant[other]).length >= CROWD.faces;
  const isExtra = (own: readonly number[]): boolean =>
    own.every(inCrowd) || totalLength(own.map((track) => tracks[track])) < BRIEFEST;
  return new Set(
    membersOf(people)
      .filter(isExtra)
      .map(([track]) => people[track]),
  );
}
