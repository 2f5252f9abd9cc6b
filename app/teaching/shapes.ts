import { z } from 'zod';

/** Finite numbers. A model file keeps them at four bytes each. */
export const floats = z.custom<Float32Array>((value) => value instanceof Float32Array && value.every(Number.isFinite));

/** Whole rows, and at least one. */
export const rowsShape = z
  .object({ data: floats, width: z.int().positive() })
  .refine(({ data, width }) => data.length > 0 && data.length % width === 0);

export const standardShape = z
  .object({ means: floats, scales: floats })
  .refine(({ means, scales }) => means.length === scales.length);

export const mixtureShape = z
  .object({ width: z.int().positive(), means: floats, scales: floats, logPeaks: floats })
  .refine(
    ({ width, means, scales, logPeaks }) =>
      logPeaks.length > 0 &&
      [means, scales].every(({ length }) => length === width * logPeaks.length) &&
      scales.every((scale) => scale > 0),
  );

/** One whose chain forbids nothing, and whose states all emit rows of one width. */
export const hmmShape = z
  .object({
    chain: z.object({ logStarts: floats, logMoves: floats, logEnds: floats }),
    mixtures: z.array(mixtureShape).min(1),
  })
  .refine(
    ({ chain, mixtures }) =>
      [chain.logStarts, chain.logEnds].every(({ length }) => length === mixtures.length) &&
      chain.logMoves.length === mixtures.length ** 2 &&
      mixtures.every(({ width }) => width === mixtures[0].width),
  );
