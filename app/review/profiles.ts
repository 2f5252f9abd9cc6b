import { overlaps } from '../analysers/links/overlaps.ts';
import { overlap, toSeconds } from '../annotation/time.ts';
import { addScaled, dot } from '../learning/vectors.ts';
import type { Point } from './modes.ts';

/** A weighted sum of embeddings. */
export interface Sum {
  readonly total: Float32Array;
  readonly weight: number;
  /** Of `total`. */
  readonly length: number;
}

/** All that is known of some segments. Profiles add up. */
export interface Profile {
  /** Their own embeddings. */
  readonly look: Sum;
  /** The faces that are seen while a voice is heard, or the voices heard with a face, beyond what is usual. In seconds. */
  readonly company: Sum;
  /** What a face wears. */
  readonly outfit: Sum;
}

type Term = Pick<Point, 'vector' | 'weight'>;

function sumOf(terms: readonly Term[], weight = terms.reduce((sum, term) => sum + term.weight, 0)): Sum {
  const total = new Float32Array(terms.reduce((most, { vector }) => Math.max(most, vector.length), 0));
  for (const term of terms) if (term.vector.length > 0) addScaled(total, term.vector, term.weight);
  return { total, weight, length: Math.sqrt(dot(total, total)) };
}

export function cosineOf(one: Sum, other: Sum): number {
  return one.length > 1e-4 && other.length > 1e-4 ? dot(one.total, other.total) / (one.length * other.length) : 0;
}

/** The profiles together, less another if it is given. */
export function combined(profiles: readonly Profile[], less?: Profile): Profile {
  if (profiles.length === 1 && !less) return profiles[0];
  const signed = [...profiles.map((profile) => ({ profile, sign: 1 })), ...(less ? [{ profile: less, sign: -1 }] : [])];
  const part = (name: keyof Profile): Sum =>
    sumOf(
      signed.map(({ profile, sign }) => ({ vector: profile[name].total, weight: sign })),
      signed.reduce((sum, { profile, sign }) => sum + sign * profile[name].weight, 0),
    );
  return { look: part('look'), company: part('company'), outfit: part('outfit') };
}

/** What the other tracks' first passes say of each finding of one track. It needs none of their labels. */
export class Surroundings {
  readonly #company = new Map<number, Term[]>();
  readonly #outfits = new Map<number, Point>();
  readonly #usual: Sum;

  constructor(own: readonly Point[], company: readonly Point[], outfits: readonly Point[]) {
    // A face in a crowd is less likely the speaker's than a face alone.
    const crowds = new Map<Point, number>();
    for (const points of [own, company]) {
      for (const [point, others] of overlaps(points, points)) crowds.set(point, point.view ? others.length : 1);
    }
    for (const [point, others] of overlaps(own, company)) {
      const weightOf = (other: Point): number =>
        toSeconds(overlap(point, other)) / Math.max(1, crowds.get(point)! * crowds.get(other)!);
      this.#company.set(
        point.row,
        others.map((other) => ({ vector: other.vector, weight: weightOf(other) })),
      );
    }
    this.#usual = sumOf([...this.#company.values()].flat());
    for (const [face, others] of overlaps(own, outfits)) {
      const worn = others.find((outfit) => isWornBy(outfit, face));
      if (worn) this.#outfits.set(face.row, worn);
    }
  }

  profileOf(points: readonly (Term & Pick<Point, 'row'>)[]): Profile {
    const company = points.flatMap(({ row }) => this.#company.get(row) ?? []);
    const seconds = company.reduce((sum, { weight }) => sum + weight, 0);
    const usual = { vector: this.#usual.total, weight: -seconds / (this.#usual.weight || 1) };
    return {
      look: sumOf(points),
      company: sumOf([...company, usual], seconds),
      outfit: sumOf(points.flatMap(({ row }) => this.#outfits.get(row) ?? [])),
    };
  }
}

/** Seen for just as long, and just below. */
function isWornBy(outfit: Point, face: Point): boolean {
  if (!outfit.view || !face.view || outfit.begin !== face.begin || outfit.end !== face.end) return false;
  const [middle, below] = [face.view.x + face.view.width / 2, outfit.view.y - face.view.y];
  return (
    outfit.view.x < middle && middle < outfit.view.x + outfit.view.width && below > 0 && below < 2 * face.view.height
  );
}
