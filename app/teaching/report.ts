import { z } from 'zod';

const count = z.int().nonnegative();
const correlation = z.number().min(-1.001).max(1.001);

const classReport = z
  .object({
    kind: z.literal('classes'),
    folds: count,
    labels: z.array(z.string()),
    /** Examples, by true label and then by the label given. One more row and one more column are the background. */
    counts: z.array(z.array(count)),
    /** Of a model of words: whether it saw enough of a mouth to learn from. */
    readsLips: z.boolean().optional(),
  })
  .refine(({ labels, counts }) => [counts, ...counts].every(({ length }) => length === labels.length + 1));

const axisReport = z.object({ correlation, threeClassAccuracy: z.number().min(0).max(1) });

const affectReport = z.object({
  kind: z.literal('affect'),
  folds: count,
  examples: count,
  valence: axisReport,
  arousal: axisReport,
});

const fidelity = z.object({
  /** The mean square distance between generated and real components, in grey levels squared. */
  error: z.number().nonnegative(),
  /** Over all components together, and of the first alone. */
  correlation,
  firstCorrelation: correlation,
  /** The variance within a sentence, summed over components, as a share of the real one. */
  variance: z.number().nonnegative(),
});

/** Of a talking head's mouth, by maximum likelihood and then by minimum generation error. */
const motionReport = z.object({
  kind: z.literal('motion'),
  folds: count,
  sentences: count,
  likeliest: fidelity,
  refined: fidelity,
});

/** How a model did on examples that it had not been taught, by cross-validation. */
export const reportShape = z.discriminatedUnion('kind', [classReport, affectReport, motionReport]);

export type ClassReport = z.infer<typeof classReport>;
export type AffectReport = z.infer<typeof affectReport>;
export type MotionReport = z.infer<typeof motionReport>;
export type Fidelity = z.infer<typeof fidelity>;
export type Report = ClassReport | AffectReport | MotionReport;

/** What an example is, and what it was taken for while it was held out. Null is the background. */
export interface Trial {
  readonly truth: string | null;
  readonly given: string | null;
}

export function reportOn(labels: readonly string[], trials: Iterable<Trial>, folds: number): ClassReport {
  const places = new Map<string | null, number>([...labels, null].map((label, place) => [label, place]));
  const counts = Array.from(places, () => Array.from(places, () => 0));
  for (const { truth, given } of trials) counts[places.get(truth)!][places.get(given)!]++;
  return { kind: 'classes', folds, labels: [...labels], counts };
}

/** Whether any background was tried, or any example was taken for it. */
export function hasBackground({ counts }: ClassReport): boolean {
  return counts.some((row) => row.at(-1)! > 0) || counts.at(-1)!.some(Boolean);
}

/** The share of the labelled examples that were given their own label. Background, which is plentiful, is left out. */
export function accuracyOf({ labels, counts }: ClassReport): number {
  const right = labels.reduce((sum, _, place) => sum + counts[place][place], 0);
  const all = counts.slice(0, labels.length).reduce((sum, row) => row.reduce((total, each) => total + each, sum), 0);
  return right / (all || 1);
}
