import type { Labelled, Segment } from '../../annotation/segment.ts';
import { boxAt } from '../../annotation/box.ts';
import { lengthOf, overlap, totalLength } from '../../annotation/time.ts';
import { overlaps } from './overlaps.ts';

export type Seen = Labelled & Partial<Pick<Segment, 'boxes'>>;

/** A costume that one person wears for less than this share of its time is a uniform, and nobody's own. */
const OWN_SHARE = 2 / 3;

/** The face label that wears each costume label. */
export function wearers(costumes: readonly Seen[], faces: readonly Seen[]): Map<string, string> {
  const sightings = Array.from(overlaps(costumes, faces), ([costume, met]) => ({
    ...costume,
    face: met.toSorted((first, second) => mismatch(costume, first) - mismatch(costume, second)).at(0)?.label,
  }));
  const wearerOf = new Map<string, string>();
  for (const [costume, all] of Map.groupBy(sightings, ({ label }) => label)) {
    for (const [face, own] of Map.groupBy(all, ({ face }) => face)) {
      if (face !== undefined && totalLength(own) > OWN_SHARE * totalLength(all)) wearerOf.set(costume, face);
    }
  }
  return wearerOf;
}

/** The share of the costume's time without the face, plus the distance from its collar to the face's chin. */
function mismatch(costume: Seen, face: Seen): number {
  const apart = 1 - overlap(costume, face) / (lengthOf(costume) || 1);
  if (!costume.boxes || !face.boxes) return apart;
  const time = Math.max(costume.begin, face.begin);
  const [body, head] = [boxAt(costume.boxes, time), boxAt(face.boxes, time)];
  return apart + Math.hypot(body.x + body.width / 2 - head.x - head.width / 2, body.y - head.y - head.height);
}
