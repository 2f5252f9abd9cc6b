import { unit } from '../../../learning/vectors.ts';
import { writePlanes, type PixelFormat } from '../../../signal/image.ts';
import { fitSimilarity, inverse, warp, type Point } from '../../../signal/warp.ts';
import type { Model, RgbImage } from '../../inputs.ts';
import { withPreluAsConvolutions } from '../../onnx/prelu.ts';

/** Turns faces into vectors of unit length, and says what their cosines mean. */
export interface Recogniser {
  /** The average cosine from which two groups of faces are one person. */
  readonly samePerson: number;
  /** The cosine that is enough for a face that can hardly be made out, where its place or costume vouches for it. */
  readonly maybeSamePerson: number;
  /** From 0 to 1: how far place or costume lowers the bar even for a clear face. */
  readonly trustInContext: number;
  describe(aligned: RgbImage): Promise<Float32Array>;
}

/** The cosine that two faces need where place or costume vouches for them, as fully as `support` says, from 0 to 1. */
export function leastAlike(recogniser: Recogniser, quality: number, support: number): number {
  const { samePerson, maybeSamePerson, trustInContext } = recogniser;
  return maybeSamePerson + (samePerson - maybeSamePerson) * quality ** 2 * (1 - trustInContext * support);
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
  const network = await model.start(withPreluAsConvolutions(model.bytes));
  const input = { data: new Float32Array(3 * ALIGNED_SIDE ** 2), dims: [1, 3, ALIGNED_SIDE, ALIGNED_SIDE] };
  return {
    samePerson,
    maybeSamePerson,
    // Many people wear a dark suit, and an embedder tells them apart.
    trustInContext: 0.3,
    async describe(aligned) {
      writePlanes(aligned, pixels, input.data);
      const outputs = await network.run({ [network.inputNames[0]]: input });
      return unit(outputs[network.outputNames[0]].data);
    },
  };
}
