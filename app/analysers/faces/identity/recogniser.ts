import { unit } from '../../../learning/vectors.ts';
import { writePlanes, type PixelFormat } from '../../../signal/image.ts';
import { fitSimilarity, inverse, warp, type Point } from '../../../signal/warp.ts';
import type { Model, RgbImage } from '../../inputs.ts';

/** Turns faces into vectors of unit length, and says what their cosines mean. */
export interface Recogniser {
  /** The average cosine from which two groups of faces are one person. */
  readonly samePerson: number;
  /** The cosine that is enough where place or costume also says so. */
  readonly maybeSamePerson: number;
  describe(aligned: RgbImage, costume: Float32Array | null): Promise<Float32Array>;
}

export const ALIGNED_SIDE = 112;

/** Where face embedders expect the landmarks to be (the ArcFace convention). */
const TEMPLATE: readonly Point[] = [
  { x: 38.2946, y: 51.6963 },
  { x: 73.5318, y: 51.5014 },
  { x: 56.0252, y: 71.7366 },
  { x: 41.5493, y: 92.3655 },
  { x: 70.7299, y: 92.2041 },
];

export function align(image: RgbImage, landmarks: readonly Point[]): RgbImage {
  return warp(image, inverse(fitSimilarity(landmarks, TEMPLATE)), ALIGNED_SIDE, ALIGNED_SIDE);
}

export async function startEmbedder(model: Model): Promise<Recogniser> {
  const { pixelOffset, pixelScale, samePerson, maybeSamePerson } = model.settings;
  const pixels: PixelFormat = { order: 'rgb', offset: pixelOffset, scale: pixelScale };
  const network = await model.start(model.bytes);
  const input = { data: new Float32Array(3 * ALIGNED_SIDE ** 2), dims: [1, 3, ALIGNED_SIDE, ALIGNED_SIDE] };
  return {
    samePerson,
    maybeSamePerson,
    async describe(aligned) {
      writePlanes(aligned, pixels, input.data);
      const outputs = await network.run({ [network.inputNames[0]]: input });
      return unit(outputs[network.outputNames[0]].data);
    },
  };
}
