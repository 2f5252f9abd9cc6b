import type { Labelled } from '../../annotation/segment.ts';
import { columnSums, type Index, indexOf, intersection, type Matrix, sum } from './intersection.ts';

/** Seconds for which the camera usually holds: what one independent look at the screen is worth. */
export const LOOK = 2;
/** How often a face is assumed to be on screen during a voice that has hardly been heard. */
const USUAL_RATE = 0.15;

/** How long some voices were heard, and for how much of that some faces were on screen, in seconds. */
export interface Exposure {
  readonly heard: number;
  readonly seen: number;
}

/** The share of the speech with the faces on screen, drawn towards the usual where there is little speech. */
export function rateOf({ heard, seen }: Exposure): number {
  return (seen + USUAL_RATE * LOOK) / (heard + LOOK);
}

/** Who is on screen while who is heard. Voices and faces are numbered as in their indexes. */
export class ScreenTime {
  readonly voices: Index;
  readonly faces: Index;
  /** The intersection matrix, with a row for each voice. */
  readonly shared: Matrix;
  readonly #speech: number;
  readonly #seenInSpeech: readonly number[];

  constructor(voices: readonly Labelled[], faces: readonly Labelled[]) {
    this.voices = indexOf(voices);
    this.faces = indexOf(faces);
    this.shared = intersection(this.voices, this.faces);
    this.#speech = sum(this.voices.seconds);
    this.#seenInSpeech = columnSums(this.shared);
  }

  during(voices: readonly number[], faces: readonly number[]): Exposure {
    return {
      heard: sum(voices.map((voice) => this.voices.seconds[voice])),
      seen: sum(voices.flatMap((voice) => faces.map((face) => this.shared[voice][face]))),
    };
  }

  /** During every voice but these. */
  apartFrom(voices: readonly number[], faces: readonly number[]): Exposure {
    const { heard, seen } = this.during(voices, faces);
    return {
      heard: Math.max(0, this.#speech - heard),
      seen: Math.max(0, sum(faces.map((face) => this.#seenInSpeech[face])) - seen),
    };
  }
}
