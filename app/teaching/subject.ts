import type { ZodType } from 'zod';
import type { Detector } from '../analysers/faces/detection/detector.ts';
import type { Picture, Progress, RgbImage, Sound } from '../analysers/inputs.ts';
import type { Labelled } from '../annotation/segment.ts';
import type { Micros, Span } from '../annotation/time.ts';
import type { Axis, Curve } from '../annotation/track.ts';
import type { Report } from './report.ts';

/** One media file. Read it once, as a stream, however many examples lie in it. A still image is one frame. */
export interface Material {
  /** For messages. */
  readonly name: string;
  readonly duration: Micros;
  /** Only the one that the subject needs is sure to be there. */
  sound(): Sound;
  picture(): Picture;
  readonly hasPicture?: boolean;
  /** For subjects that watch a mouth. It is started at the first call, and shared by all files. */
  readonly faceDetector?: () => Promise<Detector>;
}

/** A span that a person has vouched for. It may run a little past the last sample or frame. */
export interface Stretch extends Span {
  /** Stretches of one group, such as a speaker or a file, are never on both sides of a fold. */
  readonly group: string;
}

export interface Example extends Stretch, Labelled {}

export { AXES, type Axis } from '../annotation/track.ts';

/** On whatever scale the examples use, and answered on the same. */
export type Affect = Readonly<Record<Axis, number>>;

export interface Rating extends Stretch, Affect {}

/** The annotators' curves, which hold within the span. */
export interface Trace extends Stretch, Readonly<Record<Axis, Curve>> {}

/** What is known of one file. Each list is sorted by time, and its spans may overlap. Other time is unknown. */
export interface Source extends Material {
  readonly examples: readonly Example[];
  /** Checked, and found to hold none of the labels. It meets no example. */
  readonly background: readonly Stretch[];
  readonly ratings: readonly Rating[];
  readonly traces: readonly Trace[];
}

export interface Teaching {
  /** The same seed and sources give the same parameters. */
  readonly seed: number;
  readonly progress: Progress;
  /** Talk with nothing else in it, from which a subject may make up background. Sounds and words need it. */
  readonly speech?: () => Promise<Sound>;
  /** Compresses a picture into text, for a model that keeps some. */
  readonly packImage?: (image: RgbImage) => string;
  /** The user's own, a word and its phones on each line. */
  readonly pronunciations?: string;
}

export const USES = ['audio', 'lips', 'both'] as const;

/** How a model of words is applied to one file. */
export interface Wishes extends Pick<Teaching, 'pronunciations'> {
  readonly use?: (typeof USES)[number];
  /** What is said, to be timed rather than recognised. */
  readonly transcript?: readonly Labelled[];
}

export interface Taught<Parameters> {
  readonly parameters: Parameters;
  readonly report: Report;
}

export interface Proposal extends Labelled {
  /** From 0 to 1. */
  readonly confidence: number;
}

/** What a subject finds along a file: segments sorted by time, with no background among them, or curves. */
export interface Found {
  readonly segments: readonly Proposal[];
  readonly curves?: Readonly<Record<Axis, Curve>>;
  /** Of a transcript's words. */
  readonly phones?: readonly Proposal[];
  /** A sentence for each thing that was left out. */
  readonly notes?: readonly string[];
}

/** What a subject says of a file as a whole. */
export interface Verdict {
  readonly label: string;
  readonly confidence: number | null;
  readonly affect?: Affect;
  /** Why it says nothing, as a sentence. */
  readonly warning?: string;
}

/** Something that can be taught by example. It runs in a worker, which is ended to cancel it. */
export interface Subject<Parameters = unknown> {
  /** As in `castline teach NAME`. */
  readonly name: string;
  readonly needs: 'sound' | 'picture';
  /** From examples and background, or from ratings and traces. */
  readonly learns: 'labels' | 'affect';
  /** Raised whenever parameters that were saved before would be misread. */
  readonly version: number;
  /**
   * Parameters are plain data: what JSON holds, and Float32Arrays (`floats` in `shapes.ts`). They may come from a
   * stranger's file, so the shape also checks that sizes agree and bounds whatever sets the cost of applying them.
   */
  readonly shape: ZodType<Parameters>;
  /** Fails with `requireExamples` or `tooFew`, before decoding anything, where there is too little to learn from. */
  teach(sources: readonly Source[], teaching: Teaching): Promise<Taught<Parameters>>;
  apply(parameters: Parameters, material: Material, progress: Progress, wishes?: Wishes): Promise<Found>;
  applyWhole(parameters: Parameters, material: Material, wishes?: Wishes): Promise<Verdict>;
}
