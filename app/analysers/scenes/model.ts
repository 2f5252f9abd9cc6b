import { z } from 'zod';
import { MICROS_PER_SECOND } from '../../annotation/time.ts';
import { floats, mixtureShape, rowsShape } from '../../teaching/shapes.ts';
import type { Detector } from './classifier.ts';
import { CUE_NAMES, CUES, patchWidth, PLACE_WIDTH } from './patches.ts';
import { vectorLengths, type Vocabulary } from './vocabulary.ts';

export const MOST_LABELS = 100;

export interface SceneModel {
  readonly labels: readonly string[];
  readonly vocabularies: readonly Vocabulary[];
  /** One for each label, and one more where background was taught. */
  readonly detectors: readonly Detector[];
  /** Turns scores into log odds. */
  readonly sharpness: number;
  /** In microseconds: the length of picture that counts as one piece of evidence. */
  readonly unit: number;
}

const vocabulary = z
  .object({
    cue: z.enum(CUE_NAMES),
    projection: z.object({ mean: floats, axes: rowsShape }),
    mixture: mixtureShape,
    dictionary: rowsShape,
  })
  .refine(({ cue, projection: { mean, axes }, mixture, dictionary }) => {
    const { dimensions, gaussians, atoms } = CUES[cue];
    const width = patchWidth(CUES[cue]);
    const sizes = [
      [mean.length, width],
      [axes.width, width],
      [axes.data.length, width * dimensions],
      [mixture.width, dimensions + PLACE_WIDTH],
      [mixture.logPeaks.length, gaussians],
      [dictionary.width, dimensions],
      [dictionary.data.length, atoms * dimensions],
    ];
    return sizes.every(([found, wanted]) => found === wanted);
  });

export const sceneModelShape: z.ZodType<SceneModel> = z
  .object({
    labels: z.array(z.string()).min(1).max(MOST_LABELS),
    vocabularies: z.array(vocabulary).min(1).max(CUE_NAMES.length),
    detectors: z.array(z.object({ weights: z.array(floats), bias: z.number() })),
    sharpness: z.number().positive(),
    unit: z
      .number()
      .min(1)
      .max(60 * MICROS_PER_SECOND),
  })
  .refine(({ labels, vocabularies, detectors }) => {
    const lengths = String(vocabularies.flatMap(({ cue }) => vectorLengths(CUES[cue])));
    const fits = ({ weights }: Detector): boolean => String(weights.map(({ length }) => length)) === lengths;
    return [0, 1].includes(detectors.length - labels.length) && detectors.every(fits);
  });
