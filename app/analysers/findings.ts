import type { BoxKey } from '../annotation/box.ts';
import type { Link } from '../annotation/person.ts';
import type { Labelled } from '../annotation/segment.ts';
import type { Curve, Origin, Role } from '../annotation/track.ts';
import type { Rows } from '../signal/rows.ts';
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
  /** For free text, such as words, which has no vocabulary. By default each label has a lane, but for shots. */
  readonly layout?: 'packed';
  /** A track that is a curve has no segments. */
  readonly curve?: Curve;
  /** Evidence for lip synchrony: the sound's envelope on a voices track, the mouths' readings on a faces track. */
  readonly signal?: Rows;
  /** On the people track alone: who its labels are. */
  readonly cast?: Cast;
}

export type FoundLink = Pick<Link, 'voice' | 'face' | 'confidence'>;

/** A label of the people track, and the labels of the voices, faces and costumes tracks that are the same person. */
export interface Character {
  readonly label: string;
  readonly voices: readonly string[];
  readonly faces: readonly string[];
  readonly costumes: readonly string[];
}

export interface Cast {
  readonly characters: readonly Character[];
  readonly links: readonly FoundLink[];
}

/** Takes the small picture of a view as soon as it is known, so that the analyser need not hold it. */
export type KeepThumbnail = (view: BoxKey, image: RgbImage) => Promise<void>;
