import { dot } from '../../../learning/vectors.ts';

/** Enough for a few views of everyone in a programme. */
const REMEMBERED = 256;
/** How far from `samePerson` towards 1 a cosine must lie to leave no doubt. */
const BEYOND_DOUBT = 0.4;

/** The faces that were described last. One view that matches any of them beyond doubt needs no second. */
export class Acquaintances {
  readonly #least: number;
  readonly #faces: Float32Array[] = [];

  constructor(samePerson: number) {
    this.#least = samePerson + BEYOND_DOUBT * (1 - samePerson);
  }

  has(face: Float32Array): boolean {
    return this.#faces.findLast((known) => dot(known, face) >= this.#least) !== undefined;
  }

  add(face: Float32Array): void {
    if (this.#faces.push(face) > REMEMBERED) this.#faces.shift();
  }
}
