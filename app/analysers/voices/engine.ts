import type { SampleReader } from '../../signal/sample-reader.ts';
import type { Progress } from '../inputs.ts';
import type { Run } from './runs.ts';

/** A stretch of one speaker. Those of different speakers may overlap. */
export interface Turn extends Run {
  readonly speaker: number;
  /** From 0 to 1. */
  readonly confidence: number;
  /** Of unit length. */
  readonly embedding: Float32Array;
}

export interface Job {
  readonly reader: SampleReader;
  /** How many speak, where that is known. */
  readonly speakers: number | undefined;
  /** Frames that the container promises. */
  readonly expectedFrames: number;
  readonly progress: Progress;
}

export interface Engine {
  readonly name: 'neural' | 'classic';
  /** Ids from the model manifest. */
  readonly models: readonly string[];
  readonly settings: Readonly<Record<string, number>>;
  findTurns(job: Job): Promise<Turn[]>;
}
