import { agglomerate, renumber, type Pair } from '../../../learning/agglomerate.ts';
import { addScaled, dot, type WeightedVector } from '../../../learning/vectors.ts';
import { costumeOf, faceOf, type FaceTrack } from '../tracking/face-tracks.ts';
import type { Recogniser } from './recogniser.ts';

/** The average cosine from which one person's costumes are one outfit. */
export const SAME_COSTUME = 0.8;
/** The cosine from which a costume vouches for a doubtful face. */
const TELLING_COSTUME = 0.88;
/** The quality of view from which a face speaks for itself. */
const CLEAR_VIEW = 0.55;
/** Items are clustered in runs of this many, and then the runs' clusters, so that time stays near linear. */
const BATCH = 300;

/** Each track's person, numbered by first appearance. Tracks are in order of time. */
export function groupPeople(tracks: readonly FaceTrack[], recogniser: Recogniser): number[] {
  const together = seenTogether(tracks);
  const people = cluster(tracks.map(faceOf), recogniser.samePerson, together);
  return renumber(adoptDoubtful(tracks, people, together, recogniser.maybeSamePerson));
}

/** The outfit of each of one person's costumes. */
export function groupOutfits(costumes: readonly WeightedVector[]): number[] {
  return cluster(costumes, SAME_COSTUME, []);
}

/** The indexes that bear each label. */
export function membersOf(labels: readonly number[]): number[][] {
  return [...Map.groupBy(labels.keys(), (index) => labels[index]).values()];
}

/** Not of unit length: its dot product with another is the average cosine between their items. */
export function meanOf(items: readonly WeightedVector[]): WeightedVector {
  const weight = items.reduce((sum, item) => sum + item.weight, 0);
  const vector = new Float32Array(items[0].vector.length);
  for (const item of items) addScaled(vector, item.vector, item.weight / weight);
  return { vector, weight };
}

function seenTogether(tracks: readonly FaceTrack[]): Pair[] {
  const pairs: Pair[] = [];
  tracks.forEach(({ end }, first) => {
    for (let second = first + 1; tracks[second]?.begin < end; second++) pairs.push([first, second]);
  });
  return pairs;
}

function cluster(items: readonly WeightedVector[], threshold: number, apart: readonly Pair[]): number[] {
  const batchOf = (item: number): number => Math.floor(item / BATCH);
  const apartByBatch = Map.groupBy(apart, ([first, second]) =>
    batchOf(first) === batchOf(second) ? batchOf(first) : -1,
  );
  const labels: number[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    const pairs = (apartByBatch.get(batchOf(start)) ?? []).map(([first, second]): Pair => [
      first - start,
      second - start,
    ]);
    labels.push(...agglomerate(items.slice(start, start + BATCH), { threshold }, pairs).map((label) => start + label));
  }
  const local = renumber(labels);
  const means = membersOf(local).map((members) => meanOf(members.map((member) => items[member])));
  const global = agglomerate(
    means,
    { threshold },
    apart.map(([first, second]) => [local[first], local[second]]),
  );
  return local.map((label) => global[label]);
}

/** Gives those who were only ever seen small or turned away to a better seen person with their clothes and a like face. */
function adoptDoubtful(
  tracks: readonly FaceTrack[],
  people: readonly number[],
  together: readonly Pair[],
  leastAlike: number,
): number[] {
  const groups = membersOf(people).map((members, person) => {
    const faces = members.map((member) => faceOf(tracks[member]));
    const costumes = members.flatMap((member) => costumeOf(tracks[member]) ?? []);
    const outfits = membersOf(groupOutfits(costumes)).map(
      (worn) => meanOf(worn.map((index) => costumes[index])).vector,
    );
    const clarity = faces.reduce((best, face) => Math.max(best, face.weight), 0);
    return { person, face: meanOf(faces).vector, outfits, clarity, met: new Set<number>() };
  });
  for (const [first, second] of together) {
    groups[people[first]].met.add(people[second]);
    groups[people[second]].met.add(people[first]);
  }
  const adopters = groups.map(({ person }) => person);
  const hosts: typeof groups = [];
  for (const group of groups.toSorted((first, second) => second.clarity - first.clarity)) {
    const fits = (host: typeof group): boolean =>
      !host.met.has(group.person) &&
      dot(host.face, group.face) >= leastAlike &&
      host.outfits.some((outfit) => group.outfits.some((worn) => dot(outfit, worn) >= TELLING_COSTUME));
    const [host] = (group.clarity < CLEAR_VIEW ? hosts.filter(fits) : []).sort(
      (first, second) => dot(second.face, group.face) - dot(first.face, group.face),
    );
    if (!host) hosts.push(group);
    else {
      adopters[group.person] = host.person;
      for (const person of group.met) host.met.add(person);
    }
  }
  return people.map((person) => adopters[person]);
}
