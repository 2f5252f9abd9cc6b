import type { Samples } from '../annotation/curve.ts';

/** A variance under this is rounding, and the curve is level. */
const LEVEL = 1e-12;

/** How alike two series are where both have values. Null where they do not vary enough to say. */
export interface Likeness {
  /** Pearson's: whether they rise and fall together. */
  readonly correlation: number | null;
  /** Lin's concordance, which also asks for the same level and spread. */
  readonly concordance: number | null;
}

export function likenessOf(first: ArrayLike<number>, second: ArrayLike<number>): Likeness {
  let [count, firstMean, secondMean, firstSquares, secondSquares, products] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < Math.min(first.length, second.length); at++) {
    const firstOffset = first[at] - firstMean;
    const secondOffset = second[at] - secondMean;
    if (Number.isNaN(firstOffset + secondOffset)) continue;
    // Welford's updates, which lose nothing on a scale far from zero.
    count++;
    firstMean += firstOffset / count;
    secondMean += secondOffset / count;
    firstSquares += firstOffset * (first[at] - firstMean);
    secondSquares += secondOffset * (second[at] - secondMean);
    products += firstOffset * (second[at] - secondMean);
  }
  const apart = firstSquares + secondSquares + count * (firstMean - secondMean) ** 2;
  const bothVary = Math.min(firstSquares, secondSquares) > LEVEL * count;
  return {
    correlation: bothVary ? products / Math.sqrt(firstSquares * secondSquares) : null,
    concordance: apart > LEVEL * count ? (2 * products) / apart : null,
  };
}

/** Of equally long series, at each step. The mean and the deviation are NaN where none has a value. */
export interface Consensus {
  readonly counts: Uint16Array;
  readonly mean: Samples;
  readonly deviation: Samples;
}

export function consensusOf(series: readonly Samples[]): Consensus {
  const length = series[0]?.length ?? 0;
  const [counts, mean, deviation] = [new Uint16Array(length), new Float64Array(length), new Float64Array(length)];
  for (let at = 0; at < length; at++) {
    let sum = 0;
    let squares = 0;
    for (const samples of series) {
      if (Number.isNaN(samples[at])) continue;
      counts[at]++;
      sum += samples[at];
      squares += samples[at] ** 2;
    }
    mean[at] = sum / counts[at];
    deviation[at] = Math.sqrt(Math.max(0, squares / counts[at] - mean[at] ** 2));
  }
  return { counts, mean, deviation };
}

/** The mean that the others give, where `own` is one of the series of the consensus. */
export function meanWithout({ counts, mean }: Consensus, own: Samples): Samples {
  return own.map((value, at) => (counts[at] > 1 ? (mean[at] * counts[at] - value) / (counts[at] - 1) : NaN));
}

/** Krippendorff's alpha for interval values, over the steps that two or more have rated. */
export function intervalAlpha({ counts, mean, deviation }: Consensus): number | null {
  let [values, sum, squares, within] = [0, 0, 0, 0];
  for (let at = 0; at < counts.length; at++) {
    const count = counts[at];
    if (count < 2) continue;
    values += count;
    sum += count * mean[at];
    squares += count * (mean[at] ** 2 + deviation[at] ** 2);
    within += (count * deviation[at]) ** 2 / (count - 1);
  }
  const total = squares - sum ** 2 / values;
  return total > LEVEL * values ? 1 - (within / values) * ((values - 1) / total) : null;
}
