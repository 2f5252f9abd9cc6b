import type { Benchmark } from '../benchmarks.ts';
import { inParts } from '../parts.ts';

const PARTS: Readonly<Record<string, Benchmark['load']>> = {
  words: () => import('./words.ts'),
};

export const measure = inParts('lips', PARTS);
