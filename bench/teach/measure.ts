import type { Benchmark } from '../benchmarks.ts';
import { inParts } from '../parts.ts';

const PARTS: Readonly<Record<string, Benchmark['load']>> = {
  scenes: () => import('./scenes/measure.ts'),
  sounds: () => import('./sounds.ts'),
  affect: () => import('./affect.ts'),
};

export const measure = inParts('teach', PARTS);
