import { boxAt } from '#app/annotation/box.ts';
import type { Labelled, Segment } from '#app/annotation/segment.ts';
import { byTime, fromSeconds, lengthOf, overlap, type Span } from '#app/annotation/time.ts';
import { bisect } from '#app/annotation/timeline.ts';
import { score } from '#app/scoring/score.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { truthOf } from '../index/inputs.ts';

export const SCORED = ['voices', 'faces'] as const;
export type Scored = (typeof SCORED)[number];

const COLLARS = { voices: fromSeconds(0.25), faces: 0 };
/** No turn or shot of a programme is longer. */
const LONGEST = fromSeconds(60);

/** Who is really heard and seen. The faces of one shot are in the order of their tiles. */
export type Truth = Readonly<Record<Scored, readonly Labelled[]>>;

export async function readTruth(file: string): Promise<Truth> {
  const [voices, faces] = await Promise.all(['voices.rttm', 'faces.csv'].map((each) => readIndex(truthOf(file, each))));
  return { voices: voices.toSorted(byTime), faces: faces.toSorted(byTime) };
}

/** Whom a person would say that a sample is of: whoever fills most of it. Null if nobody is there. */
export function personIn(truth: Truth, role: Scored, sample: Span & Partial<Pick<Segment, 'boxes'>>): string | null {
  const all = truth[role];
  const [from, to] = [sample.begin - LONGEST, sample.end].map((time) =>
    bisect(all.length, (n) => all[n].begin >= time),
  );
  const during = all.slice(from, to).filter((each) => overlap(each, sample) > 0);
  const times = new Map<string, number>();
  for (const present of Map.groupBy(during, ({ begin }, n) => (role === 'faces' ? begin : n)).values()) {
    const box = sample.boxes && boxAt(sample.boxes, (present[0].begin + present[0].end) / 2);
    const column = box && present.length > 1 ? Number(box.x + box.width / 2 > 0.5) : 0;
    const row = box && present.length > 2 ? Number(box.y + box.height / 2 > 0.5) : 0;
    const person = present.at(2 * row + column);
    if (person) times.set(person.label, (times.get(person.label) ?? 0) + overlap(person, sample));
  }
  return commonest(times);
}

/** Who fills most of a cluster, and for how many microseconds. */
export function ownerOf(
  truth: Truth,
  role: Scored,
  cluster: readonly Segment[],
): { person: string | null; time: number } {
  const times = new Map<string, number>();
  for (const segment of cluster) {
    const person = personIn(truth, role, segment);
    if (person) times.set(person, (times.get(person) ?? 0) + lengthOf(segment));
  }
  const person = commonest(times);
  return { person, time: times.get(person!) ?? 0 };
}

function commonest(times: ReadonlyMap<string, number>): string | null {
  return [...times].sort((first, second) => second[1] - first[1])[0]?.[0] ?? null;
}

/** Microseconds given to the wrong person, and of people in all. */
export function confusionOf(
  truth: Truth,
  role: Scored,
  segments: readonly Labelled[],
): { confusion: number; total: number } {
  return score(truth[role], segments, { collar: COLLARS[role] }).components;
}
