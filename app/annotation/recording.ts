import type { Piece } from './curve.ts';
import type { Link, Person } from './person.ts';
import type { Segment } from './segment.ts';
import type { Micros } from './time.ts';
import type { Label, Track } from './track.ts';

export interface PictureStream {
  readonly codec: string;
  /** As displayed: rotated, and with square pixels. */
  readonly width: number;
  readonly height: number;
  /** The average, for estimates alone. Frame times come from the file. */
  readonly frameRate: number;
}

export interface SoundStream {
  readonly codec: string;
  readonly sampleRate: number;
  readonly channels: number;
  /** Its title or language, or empty. */
  readonly title: string;
}

export interface MediaInfo {
  readonly container: string;
  readonly duration: Micros;
  readonly picture: PictureStream | null;
  readonly sounds: readonly SoundStream[];
}

export interface Media extends MediaInfo {
  /** Absolute here. The project file holds it relative to itself. */
  readonly path: string;
  /** Recognises the file under any name, and keys its cache. */
  readonly fingerprint: string;
}

export interface Recording {
  /** The file name without its extension, made unique within the project. */
  readonly id: string;
  /** Null for a recording that is known from its annotations alone. */
  readonly media: Media | null;
}

/** All that is said about one recording. */
export interface Annotations {
  readonly tracks: readonly Track[];
  readonly labels: readonly Label[];
  readonly segments: readonly Segment[];
  readonly pieces: readonly Piece[];
  readonly links: readonly Link[];
  /** Those whom the labels refer to. */
  readonly people: readonly Person[];
}
