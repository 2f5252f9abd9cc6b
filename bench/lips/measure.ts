import type { Benchmark } from '../benchmarks.ts';
import { inParts } from '../parts.ts';

const PARTS: Readonly<Record<string, Benchmark['load']>> = {
  words: () => import('./words.ts'),
  'talking-head': () => import('./talking-head.ts'),
};

export const measure = inParts('lips', PARTS);
