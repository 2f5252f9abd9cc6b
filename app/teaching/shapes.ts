import { z } from 'zod';

/** Finite numbers. A model file keeps them at four bytes each. */
export const floats = z.custom<Float32Array>((value) => value instanceof Float32Array && value.every(Number.isFinite));
