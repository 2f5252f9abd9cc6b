import type { Labelled } from '../../annotation/segment.ts';
import type { Span } from '../../annotation/time.ts';

/** A stretch of a recording for the talking head to say. */
export interface Lines {
  readonly recordingId: string;
  readonly stretch: Span;
  /** Timed from the start of the stretch. */
  readonly words: readonly Labelled[];
  readonly pronunciations: string;
}

/** The leading components of the real mouth and the synthetic one, each at even steps through the stretch. */
export interface Trajectories {
  /** Null unless the real mouth is seen throughout. */
  readonly real: readonly Float64Array[] | null;
  readonly synthetic: readonly Float64Array[];
  readonly correlation: number | null;
}

export interface Comparison extends Trajectories {
  /** Of a video with the recording on the left and the talking head on the right. */
  readonly url: string;
}
