import { lengthOf, toSeconds } from '../../annotation/time.ts';
import { addScaled, dot } from '../../learning/vectors.ts';
import type { Finding } from '../findings.ts';

/** Seconds past which a segment's embedding is no surer. */
const AMPLE_SECONDS = 3;
/** Assumed of the cosines, as if from so many segments, so that a recording with few is not taken at its word. */
const USUAL = { same: 0.5, other: 0, weight: 2 };
const LEAST_GAP = 0.1;

/** Some segments of speech, as the weighted sum of their embeddings. */
export interface Pool {
  readonly total: Float32Array;
  weight: number;
}

export type Likeness = (cosine: number) => number;

export function weightOf(segment: Finding): number {
  return Math.min(1, toSeconds(lengthOf(segment)) / AMPLE_SECONDS);
}

export function poolOf(segments: readonly Finding[]): Pool {
  const pool = { total: new Float32Array(segments[0].embedding!.length), weight: 0 };
  for (const segment of segments) {
    addScaled(pool.total, segment.embedding!, weightOf(segment));
    pool.weight += weightOf(segment);
  }
  return pool;
}

/** The average cosine between the segments of two pools. */
export function cosineOf(first: Pool, second: Pool): number {
  return dot(first.total, second.total) / (first.weight * second.weight);
}

/** Between a segment and the rest of a pool, or null if there is no rest. */
export function cosineWith(segment: Finding, pool: Pool, isMember: boolean): number | null {
  const own = isMember ? weightOf(segment) : 0;
  return pool.weight - own > 1e-3 ? (dot(segment.embedding!, pool.total) - own) / (pool.weight - own) : null;
}

/**
 * Puts cosines on the recording's own scale, whatever the engine: 0 is usual between two of its voices, and 1 within one.
 */
export function measureLikeness(segments: readonly Finding[]): Likeness {
  const pools = [...Map.groupBy(segments, ({ label }) => label)].map(([label, own]) => ({ label, pool: poolOf(own) }));
  const [same, other] = [true, false].map((isMember) => {
    let [count, sum] = [USUAL.weight, USUAL.weight * (isMember ? USUAL.same : USUAL.other)];
    for (const segment of segments) {
      for (const { label, pool } of pools) {
        const cosine = (label === segment.label) === isMember ? cosineWith(segment, pool, isMember) : null;
        if (cosine === null) continue;
        count += weightOf(segment);
        sum += weightOf(segment) * cosine;
      }
    }
    return sum / count;
  });
  return (cosine) => (cosine - other) / Math.max(LEAST_GAP, same - other);
}
