import { agglomerate, renumber, type Pair } from '../../../learning/agglomerate.ts';
import { addScaled, centroid, dot, type WeightedVector } from '../../../learning/vectors.ts';
import { costumeOf, faceOf, type FaceTrack } from '../tracking/face-tracks.ts';
import { leastAlike, type Recogniser } from './recogniser.ts';

/** The average cosine from which one person's costumes are one outfit. */
export const SAME_COSTUME = 0.8;
/** The cosines between which a costume goes from saying nothing of its wearer to vouching for them. */
const TELLING_COSTUME = { from: 0.72, to: 0.9 };
/** Items are clustered in runs of this many, and then the runs' clusters, so that time stays near linear. */
const BATCH = 300;

/** Each track's person, numbered by first appearance. Tracks are in order of time. */
export function groupPeople(tracks: readonly FaceTrack[], recogniser: Recogniser): number[] {
  const together = seenTogether(tracks);
  const people = cluster(tracks.map(faceOf), recogniser.samePerson, together);
  return renumber(adoptDoubtful(tracks, people, together, recogniser));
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

/** The pairs whose faces are on screen at once, of tracks in order of time. A costume alone is no proof. */
export function seenTogether(tracks: readonly FaceTrack[]): Pair[] {
  const pairs: Pair[] = [];
  tracks.forEach(({ end, carriedFrom = end }, first) => {
    for (let second = first + 1; tracks[second]?.begin < Math.min(end, carriedFrom); second++)
      pairs.push([first, second]);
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

/** Joins a group to a better seen one in the same clothes. The worse it was seen, the less alike its face need be. */
function adoptDoubtful(
  tracks: readonly FaceTrack[],
  people: readonly number[],
  together: readonly Pair[],
  recogniser: Recogniser,
): number[] {
  const groups = membersOf(people).map((members, person) => {
    const faces = members.map((member) => faceOf(tracks[member]));
    const costumes = members.flatMap((member) => costumeOf(tracks[member]) ?? []);
    const outfits = membersOf(groupOutfits(costumes)).map((worn) => summarise(worn.map((index) => costumes[index])));
    return { person, face: summarise(faces), outfits, met: new Set<number>() };
  });
  for (const [first, second] of together) {
    groups[people[first]].met.add(people[second]);
    groups[people[second]].met.add(people[first]);
  }
  const adopters = groups.map(({ person }) => person);
  const hosts: typeof groups = [];
  for (const group of groups.toSorted((first, second) => second.face.weight - first.face.weight)) {
    const alike = (host: typeof group): number => dot(host.face.vector, group.face.vector);
    const fits = (host: typeof group): boolean => {
      if (host.met.has(group.person) || alike(host) < recogniser.maybeSamePerson) return false;
      const vouches = (outfit: WeightedVector, worn: WeightedVector): boolean => {
        const { from, to } = TELLING_COSTUME;
        const match = Math.min(1, (dot(outfit.vector, worn.vector) - from) / (to - from));
        const lowered = leastAlike(recogniser, group.face.weight, Math.min(outfit.weight, worn.weight));
        return match > 0 && alike(host) >= match * lowered + (1 - match) * recogniser.samePerson;
      };
      return host.outfits.some((outfit) => group.outfits.some((worn) => vouches(outfit, worn)));
    };
    const [host] = hosts.filter(fits).sort((first, second) => alike(second) - alike(first));
    if (!host) hosts.push(group);
    else {
      adopters[group.person] = host.person;
      for (const person of group.met) host.met.add(person);
    }
  }
  return people.map((person) => adopters[person]);
}

/** Their common direction, weighted as the best of them. */
function summarise(items: readonly WeightedVector[]): WeightedVector {
  return { vector: centroid(items), weight: items.reduce((best, item) => Math.max(best, item.weight), 0) };
}
