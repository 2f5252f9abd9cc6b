import type { Box } from '../annotation/box.ts';
import type { Micros, Span } from '../annotation/time.ts';

/** Samples a second in the sound that analysers hear. */
export const SAMPLE_RATE = 16_000;

export interface Sound {
  /** What the container says, for progress. The samples may stop short of it. */
  readonly duration: Micros;
  /** Mono, from -1 to 1, in chunks of any length that the reader may keep. Sample n lies at n / SAMPLE_RATE seconds. */
  samples(): AsyncIterable<Float32Array>;
}

/** Rows of red, green and blue bytes, without padding. */
export interface RgbImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** One decoded picture and the span in which it is shown. It can be read only until the next is asked for. */
export interface Frame extends Span {
  /** Fills `target` with the picture as it is displayed, or with a region of it, stretched to fit. Outside is black. */
  draw(target: RgbImage, region?: Box): void;
}

export interface Picture {
  readonly duration: Micros;
  /** As displayed: rotated, and with square pixels. */
  readonly width: number;
  readonly height: number;
  /** In order of presentation. Those that end before `from` may be left out. */
  frames(from?: Micros): AsyncIterable<Frame>;
}

export interface Tensor {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

export interface Network {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  run(inputs: Readonly<Record<string, Tensor>>): Promise<Record<string, Tensor>>;
}

/** A verified model file, with what the manifest says of it. */
export interface Model {
  readonly id: string;
  /** Models of one family take the same input and give the same kind of output. */
  readonly family: string;
  /** Thresholds, which belong to these weights. */
  readonly settings: Readonly<Record<string, number>>;
  readonly bytes: Uint8Array;
  /** Starts an ONNX graph: `bytes` itself, or a rewriting of it. */
  start(graph: Uint8Array): Promise<Network>;
}

/** Told the share done so far, from 0 to 1, as often as is convenient. */
export type Progress = (share: number) => void;
