import type { BoxKey } from '../annotation/box.ts';
import type { Span } from '../annotation/time.ts';
import { halve, weightOf } from '../learning/spherical-means.ts';
import { addScaled, dot, type WeightedVector } from '../learning/vectors.ts';
import { secondsOf } from './seconds.ts';
import { Likeness, pooled, weightFor } from './likeness.ts';
import type { TrackEvidence } from './reviewing.ts';

/** Halves that are less alike than this are kept apart. */
const ONE_MODE = 0.8;
/** A finding that is less like the rest of its mode than this stands alone. */
const STRAY = 0.6;
/** Levels of halving, which bound the time and the number of modes in a cluster. */
const DEEPEST = 5;

/** A finding's embedding, less what all in its track have in common. */
export interface Point extends WeightedVector, Span {
  readonly row: number;
  readonly view: BoxKey | null;
}

/** Findings of one first-pass cluster that are so alike that an answer about one holds for all. */
export interface Mode {
  /** Its label in the first pass. */
  readonly cluster: string;
  readonly points: readonly Point[];
}

/** What is worked out once from a track's evidence. Rows without an embedding are in neither map. */
export interface Modes {
  readonly likeness: Likeness;
  readonly pointOf: ReadonlyMap<number, Point>;
  readonly modeOf: ReadonlyMap<number, Mode>;
}

export function findModes(evidence: TrackEvidence): Modes {
  const clusters = centredClusters(evidence);
  const likeness = new Likeness(clusters);
  const modes = clusters
    .flatMap((cluster) => divide(cluster, likeness, DEEPEST))
    .flatMap((part) => shedStrays(part, likeness))
    .map((points): Mode => ({ cluster: evidence.found[points[0].row].label, points }));
  return {
    likeness,
    pointOf: new Map(clusters.flat().map((point) => [point.row, point])),
    modeOf: new Map(modes.flatMap((mode) => mode.points.map(({ row }) => [row, mode]))),
  };
}

function centredClusters({ found, vectors, dimensions }: TrackEvidence): Point[][] {
  // One copy, centred in place: an array for each of ten thousand findings is slow to allocate.
  const centred = vectors.slice();
  const points = found
    .map((finding, row) => ({
      row,
      begin: finding.begin,
      end: finding.end,
      view: finding.view,
      vector: centred.subarray(row * dimensions, (row + 1) * dimensions),
      weight: weightFor(secondsOf(finding)),
    }))
    .filter(({ vector }) => vector.some((value) => value !== 0));
  const clusters = [...Map.groupBy(points, ({ row }) => found[row].label).values()];
  // Each cluster counts once, however much it talks.
  const common = new Float32Array(dimensions);
  for (const cluster of clusters) {
    for (const { vector } of cluster) addScaled(common, vector, 1 / cluster.length / clusters.length);
  }
  // A little is left, the more the fewer they are, or a lone speaker would cancel out.
  const shared = dot(common, common);
  const left = Math.min(1, Math.sqrt(Math.max(0, 1 - shared) / (shared || 1))) / (clusters.length + 1);
  for (const { vector } of points) {
    addScaled(vector, common, left - 1);
    const length = Math.sqrt(dot(vector, vector)) || 1;
    for (let index = 0; index < dimensions; index++) vector[index] /= length;
  }
  return clusters;
}

function divide(points: Point[], likeness: Likeness, depth: number): Point[][] {
  const halves = depth > 0 && halve(points);
  if (!halves || likeness.of(pooled(halves[0]), pooled(halves[1])) >= ONE_MODE) return [points];
  return halves.flatMap((half) => divide(half, likeness, depth - 1));
}

function shedStrays(points: Point[], likeness: Likeness): Point[][] {
  if (points.length < 3) return [points];
  const total = new Float32Array(points[0].vector.length);
  for (const { vector, weight } of points) addScaled(total, vector, weight);
  const [square, whole] = [dot(total, total), weightOf(points)];
  const strays = new Set(
    points.filter((point) => {
      const [along, { weight }] = [dot(point.vector, total), point];
      const cosineWithRest = (along - weight) / Math.sqrt(square - 2 * weight * along + weight ** 2);
      return cosineWithRest < STRAY * likeness.clarity(point, { weight: whole - weight });
    }),
  );
  const rest = points.filter((point) => !strays.has(point));
  return [...(rest.length > 0 ? [rest] : []), ...[...strays].map((stray) => [stray])];
}
