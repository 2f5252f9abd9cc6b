import type { Figure } from './figure.ts';

export interface Benchmark {
  readonly needsDisplay?: boolean;
  /** `measure` is given the words after the benchmark's name. It prints progress and notes to standard error. */
  readonly load: () => Promise<{ measure: (args: readonly string[]) => Promise<Figure[]> }>;
}

export const BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  formats: { load: () => import('./formats/measure.ts') },
  index: { load: () => import('./index/measure.ts') },
  lips: { load: () => import('./lips/measure.ts') },
  review: { load: () => import('./review/measure.ts') },
  sources: { load: () => import('./sources/measure.ts') },
  media: { needsDisplay: true, load: () => import('./media/measure.ts') },
  teach: { load: () => import('./teach/measure.ts') },
  summary: { load: () => import('./summary/measure.ts') },
  timeline: { needsDisplay: true, load: () => import('./timeline/measure.ts') },
  voices: { load: () => import('./voices/measure.ts') },
};
