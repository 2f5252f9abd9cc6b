import { z } from 'zod';
import type { Perceptron } from '../../learning/perceptron.ts';
import { rowCount } from '../../signal/rows.ts';
import { floats, mixtureShape, rowsShape, standardShape } from '../../teaching/shapes.ts';
import { textureOf } from './description.ts';
import { energiesOf } from './hearing/energies.ts';
import { featureCount } from './hearing/features.ts';
import { hear } from './hearing/hear.ts';
import { FOLDS, MOST_LABELS } from './lessons/lessons.ts';
import type { Rescorer } from './rescorer.ts';
import type { Selection } from './selection.ts';

/** Well above what teaching gives. They bound the time that a stranger's model takes. */
const MOST = { units: 512, components: 128, supports: 20_000, magnitude: 1e6 };

/** Its kinds are the labels, in order, and then the background. */
export interface SoundModel {
  readonly labels: readonly string[];
  readonly selection: Selection;
  readonly networks: readonly Perceptron[];
  readonly switchCosts: Float32Array;
  readonly rescorer: Rescorer;
  /** Turns scores into log odds. */
  readonly sharpness: number;
}

const bounded = z.number().min(-MOST.magnitude).max(MOST.magnitude);

export const modelShape: z.ZodType<SoundModel> = z
  .object({
    labels: z.array(z.string().min(1)).min(1).max(MOST_LABELS),
    selection: z.object({ features: z.array(z.int().nonnegative()).min(1), means: floats, scales: floats }),
    networks: z
      .array(z.object({ hidden: rowsShape, output: rowsShape }))
      .min(1)
      .max(FOLDS),
    switchCosts: floats,
    rescorer: z.object({
      universe: mixtureShape,
      standard: standardShape,
      supports: z.array(z.object({ texture: floats, supervector: floats })).max(MOST.supports),
      margins: z.array(z.object({ weights: floats, bias: bounded })),
    }),
    sharpness: bounded,
  })
  .refine(sizesAgree);

function sizesAgree({ labels, selection, networks, switchCosts, rescorer }: SoundModel): boolean {
  const kinds = labels.length + 1;
  const heard = hear(energiesOf(new Float32Array(1)));
  const statistics = textureOf({ heard, from: 0, to: 1 }).width;
  const { features } = selection;
  const { universe, standard, supports, margins } = rescorer;
  return [
    features.every((feature, at) => feature < (features[at + 1] ?? featureCount(heard.measures.width))),
    [selection.means, selection.scales].every(({ length }) => length === features.length),
    networks.every(({ hidden }) => hidden.width === features.length + 1 && rowCount(hidden) <= MOST.units),
    networks.every(({ hidden, output }) => output.width === kinds && rowCount(output) === rowCount(hidden) + 1),
    switchCosts.length === kinds,
    universe.width === heard.cepstra.width && universe.logPeaks.length <= MOST.components,
    standard.means.length === statistics,
    supports.every(
      ({ texture, supervector }) => texture.length === statistics && supervector.length === universe.means.length,
    ),
    margins.length === kinds && margins.every(({ weights }) => weights.length === supports.length),
  ].every(Boolean);
}
