import type { Benchmark } from '../benchmarks.ts';
import { inParts } from '../parts.ts';

const PARTS: Readonly<Record<string, Benchmark['load']>> = {};

export const measure = inParts('lips', PARTS);
