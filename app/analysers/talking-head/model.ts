import { z } from 'zod';
import type { Projection } from '../../learning/pca.ts';
import { rowCount } from '../../signal/rows.ts';
import { floats, rowsShape } from '../../teaching/shapes.ts';
import { scaleOf } from '../lips/head-pose.ts';
import { PHONES } from '../words/pronunciations.ts';
import { ENOUGH_MOUTHS, LARGEST_FACE_AREA, MOST_DETAIL, type Album } from './album.ts';
import { QUESTIONS } from './context-tree.ts';
import type { Motion } from './motion.ts';
import { COMPONENTS } from './study.ts';
import { ORDERS } from './trajectory.ts';
import { LIP_PIXELS, SHAPE_VIEW } from './watch.ts';

export interface HeadModel {
  /** The words that were taught, with their phones. */
  readonly lexicon: readonly (readonly [string, readonly string[]])[];
  /** The speaker's mean mouth, onto which others are centred. */
  readonly usual: Float32Array;
  readonly components: Projection;
  readonly motion: Motion;
  readonly album: Album;
}

const isPositive = (values: Float32Array): boolean => values.every((value) => value > 0);

const motionShape = z
  .object({
    tree: z.array(z.tuple([z.int().nonnegative().lt(QUESTIONS.length), z.int(), z.int()])),
    lengths: floats.refine(isPositive),
    delays: floats,
    means: rowsShape,
    precisions: rowsShape.refine(({ data }) => isPositive(data)),
  })
  .refine(
    ({ tree, lengths, delays, means, precisions }) =>
      delays.length === lengths.length &&
      tree.every(([, ...ways], place) =>
        ways.every((way) => (way < 0 ? ~way < lengths.length : way > place && way < tree.length)),
      ) &&
      [means, precisions].every((rows) => rows.width === COMPONENTS * ORDERS && rowCount(rows) === lengths.length),
  );

const side = z.int().positive().multipleOf(2);
const pose = z.object({ cos: z.number(), sin: z.number(), shift: z.object({ x: z.number(), y: z.number() }) });

const albumShape = z
  .object({
    face: z
      .object({ width: side, height: side, image: z.string(), pose })
      .refine(({ width, height }) => width * height <= LARGEST_FACE_AREA)
      .refine((face) => scaleOf(face.pose) >= 1 && scaleOf(face.pose) <= Math.min(face.width, face.height)),
    detail: z.int().positive().max(MOST_DETAIL),
    mouths: z.array(z.string()).max(2 * ENOUGH_MOUTHS),
    shapes: rowsShape,
    starts: z.array(z.int()),
  })
  .refine(({ mouths, shapes }) => shapes.width === COMPONENTS && rowCount(shapes) === mouths.length);

export const headModelShape: z.ZodType<HeadModel> = z.object({
  lexicon: z.array(z.tuple([z.string(), z.array(z.enum(PHONES)).min(1)])),
  usual: floats.refine(({ length }) => length === SHAPE_VIEW.width * SHAPE_VIEW.height),
  components: z
    .object({ mean: floats, axes: rowsShape })
    .refine(
      ({ mean, axes }) => mean.length === LIP_PIXELS && axes.width === LIP_PIXELS && rowCount(axes) === COMPONENTS,
    ),
  motion: motionShape,
  album: albumShape,
});
