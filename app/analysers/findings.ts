import type { BoxKey } from '../annotation/box.ts';
import type { Labelled } from '../annotation/segment.ts';
import type { Origin, Role } from '../annotation/track.ts';
import type { RgbImage } from './inputs.ts';

/** A segment as an analyser found it, with the evidence that lets it be regrouped without decoding. */
export interface Finding extends Labelled {
  readonly confidence: number | null;
  readonly boxes?: readonly BoxKey[];
  /** Of unit length, and comparable by cosine with others from the same models. */
  readonly embedding?: Float32Array;
  /** Where and when it is best seen. */
  readonly view?: BoxKey;
}

export interface FoundTrack {
  readonly name: string;
  readonly role: Role;
  readonly origin: Extract<Origin, { by: 'analyser' }>;
  /** Sorted by time. Labels are numbered in order of first appearance: voice-1, face-1, costume-1, shot-1, person-1. */
  readonly segments: readonly Finding[];
}

/** Takes the small picture of a view as soon as it is known, so that the analyser need not hold it. */
export type KeepThumbnail = (view: BoxKey, image: RgbImage) => Promise<void>;
