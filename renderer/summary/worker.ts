// Chooses one summary away from the page, since that takes a third of a second for five hours.
import { chooseSummary, type Wish } from '#app/analysers/saliency/summary/choose.ts';
import { cutPointsOf } from '#app/analysers/saliency/summary/cut-points.ts';
import type { FrameTimes } from '#app/annotation/frames.ts';
import type { Curve } from '#app/annotation/track.ts';

export interface Question extends Wish {
  readonly curve: Curve;
  readonly frames: FrameTimes | null;
  readonly duration: number;
}

self.onmessage = ({ data: { curve, frames, duration, ...wish } }: MessageEvent<Question>) => {
  self.postMessage(chooseSummary(curve, cutPointsOf(frames, duration), wish));
  self.close();
};
