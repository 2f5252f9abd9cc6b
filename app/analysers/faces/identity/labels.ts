import type { BoxKey } from '../../../annotation/box.ts';
import { byTime } from '../../../annotation/time.ts';
import { renumber } from '../../../learning/agglomerate.ts';
import { addScaled, dot, type WeightedVector } from '../../../learning/vectors.ts';
import type { Finding } from '../../findings.ts';
import { within, type Size } from '../areas.ts';
import { costumeOf, faceOf, join, type FaceTrack } from '../tracking/face-tracks.ts';
import { costumeBelow } from './bust.ts';
import { findExtras } from './extras.ts';
import { groupOutfits, groupPeople, meanOf, membersOf, SAME_COSTUME } from './grouping.ts';
import type { Recogniser } from './recogniser.ts';

/** A face track, and whose it is. */
export interface Appearance extends FaceTrack {
  readonly person: number;
}

/** In order of time. One person's tracks in one shot are joined where little time parts them. */
export function findAppearances(shots: readonly (readonly FaceTrack[])[], recogniser: Recogniser): Appearance[] {
  const tracks = shots.flat().sort(byTime);
  const people = groupPeople(tracks, recogniser);
  const extras = findExtras(tracks, people);
  const personOf = new Map(tracks.map((track, index) => [track, people[index]]));
  return shots
    .flatMap((shot) =>
      [...Map.groupBy(shot, (track) => personOf.get(track)!)].flatMap(([person, own]) =>
        join(own, () => true).map((track) => ({ ...track, person })),
      ),
    )
    .filter(({ person }) => !extras.has(person))
    .sort((first, second) => byTime(first, second) || first.boxes[0].x - second.boxes[0].x);
}

export function faceFindings(appearances: readonly Appearance[], { samePerson }: Recogniser): Finding[] {
  const faces = appearances.map(faceOf);
  const people = renumber(appearances.map(({ person }) => person));
  const fits = fitsOf(faces, people, samePerson);
  return appearances.map(({ begin, end, boxes, portraits }, index) => ({
    begin,
    end,
    label: `face-${people[index] + 1}`,
    confidence: portraits[0].score * fits[index],
    boxes,
    embedding: faces[index].vector,
    view: faces[index].view,
  }));
}

/** One for each appearance whose best view shows clothes. Two people never share an outfit, however alike they dress. */
export function costumeFindings(appearances: readonly Appearance[], picture: Size): Finding[] {
  const dressed = appearances.filter(({ portraits }) => portraits[0].costume);
  const costumes = dressed.map((appearance) => costumeOf(appearance)!);
  const firstWorn: number[] = [];
  for (const own of membersOf(dressed.map(({ person }) => person))) {
    for (const outfit of membersOf(groupOutfits(own.map((index) => costumes[index])))) {
      for (const member of outfit) firstWorn[own[member]] = own[outfit[0]];
    }
  }
  const outfits = renumber(firstWorn);
  const fits = fitsOf(costumes, outfits, SAME_COSTUME);
  const below = (key: BoxKey): BoxKey => ({
    time: key.time,
    ...within({ width: 1, height: 1 }, costumeBelow(key, picture.height / picture.width)),
  });
  return dressed.map(({ begin, end, boxes }, index) => ({
    begin,
    end,
    label: `costume-${outfits[index] + 1}`,
    confidence: fits[index],
    boxes: boxes.map(below),
    embedding: costumes[index].vector,
    view: costumes[index].view,
  }));
}

/** How well each item fits the others of its label: a half at the threshold, and 1 for a perfect match. */
function fitsOf(items: readonly WeightedVector[], labels: readonly number[], threshold: number): number[] {
  const fits: number[] = [];
  for (const members of membersOf(labels)) {
    const all = meanOf(members.map((member) => items[member]));
    for (const member of members) {
      const { vector, weight } = items[member];
      const others = all.vector.map((value) => value * all.weight);
      addScaled(others, vector, -weight);
      // With nothing to compare it with, an item is as sure as its view is good.
      const cosine =
        members.length > 1
          ? dot(vector, others) / (all.weight - weight)
          : threshold + ((1 - threshold) * (weight - 0.5)) / 2;
      fits[member] = 1 / (1 + Math.exp((-6 * (cosine - threshold)) / (1 - threshold)));
    }
  }
  return fits;
}
