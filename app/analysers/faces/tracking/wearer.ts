import { dot } from '../../../learning/vectors.ts';
import { backProject } from '../../../signal/colour.ts';
import type { Frame } from '../../inputs.ts';
import { around, centreOf, type Area, type Size } from '../areas.ts';
import { BUST, FACE_PIXELS, rowsOf, takeBust, type Bust } from '../identity/bust.ts';
import { findCloth, headColours, type Cloth } from '../identity/costume.ts';

/** A bust is compared in square cells of this many pixels. */
const CELL = 3;
const CELLS = BUST.width / CELL;
/** How far a person is sought from one look to the next: in cells, which makes 0.75 face heights, and in size. */
const REACH = 6;
const GROWTHS = [1, 0.92, 1.09];
/** The cloth, in square face heights, that is enough to follow. */
const LEAST_CLOTH = 0.1;
/** What is asked of the cloth at the new place: its correlation with the shape that it had, and its share of the amount. */
const LEAST_FIT = 0.6;
const LEAST_SHARE = 0.5;
/** The likeness to the backdrop above which no head is there, as over a coat left on a chair. */
const MOST_BACKDROP = 0.8;

/** Follows someone by the shape that their costume's colours make, while their face cannot be found. */
export class Wearer {
  readonly #cloth: Cloth;
  readonly #shape: Float32Array;

  /** Null where too little of the costume shows, or it does not stand out from the backdrop. */
  static in(bust: Bust): Wearer | null {
    const cloth = findCloth(bust);
    return cloth.amount < LEAST_CLOTH ? null : new Wearer(bust, cloth);
  }

  private constructor(bust: Bust, cloth: Cloth) {
    this.#cloth = cloth;
    this.#shape = this.#shapeIn(bust);
  }

  /** Where the head is now, given where it was. Null once the costume has gone. */
  follow(frame: Frame, picture: Size, head: Area): Area | null {
    const shape = this.#shapeIn(takeBust(frame, picture, head, []));
    let best = { fit: LEAST_FIT, place: null as Area | null };
    for (const growth of GROWTHS) {
      for (let down = -REACH; down <= REACH; down++) {
        for (let across = -REACH; across <= REACH; across++) {
          const fit = fitOf(this.#shape, shape, across, down, growth);
          if (fit > best.fit) best = { fit, place: moved(head, across, down, growth) };
        }
      }
    }
    if (!best.place) return null;
    const colours = headColours(takeBust(frame, picture, best.place, []));
    return dot(colours.map(Math.sqrt), this.#cloth.backdrop.map(Math.sqrt)) < MOST_BACKDROP ? best.place : null;
  }

  /** How much of each cell has the costume's colours. */
  #shapeIn({ image, shown }: Bust): Float32Array {
    const weights = new Float32Array(BUST.width * BUST.height);
    for (const [from, to] of rowsOf(shown)) weights.fill(1, from, to);
    const cloth = backProject(image, weights, this.#cloth.isCloth);
    const cells = new Float32Array(CELLS * CELLS);
    for (let pixel = 0; pixel < cloth.length; pixel++) {
      cells[Math.floor(pixel / BUST.width / CELL) * CELLS + Math.floor((pixel % BUST.width) / CELL)] += cloth[pixel];
    }
    return cells;
  }
}

/** The correlation of two shapes, once the first has grown about its middle and moved. 0 where too little is left. */
function fitOf(before: Float32Array, after: Float32Array, across: number, down: number, growth: number): number {
  let [count, first, second, firstSquares, secondSquares, products] = [0, 0, 0, 0, 0, 0];
  const grown = (cell: number): number => Math.floor((cell + 0.5 - CELLS / 2) * growth + CELLS / 2);
  for (let row = 0; row < CELLS; row++) {
    const y = grown(row) + down;
    if (y < 0 || y >= CELLS) continue;
    for (let column = 0; column < CELLS; column++) {
      const x = grown(column) + across;
      if (x < 0 || x >= CELLS) continue;
      const was = before[row * CELLS + column];
      const is = after[y * CELLS + x];
      count++;
      first += was;
      second += is;
      firstSquares += was * was;
      secondSquares += is * is;
      products += was * is;
    }
  }
  if (second < LEAST_SHARE * first) return 0;
  const spread = Math.sqrt((count * firstSquares - first ** 2) * (count * secondSquares - second ** 2));
  return spread > 0 ? (count * products - first * second) / spread : 0;
}

function moved(head: Area, across: number, down: number, growth: number): Area {
  const scale = head.height / FACE_PIXELS;
  const { x, y } = centreOf(head);
  // The head's middle lies this many pixels above the bust's, about which it grows.
  const rise = (BUST.height - FACE_PIXELS) / 2;
  const centre = { x: x + across * CELL * scale, y: y + (down * CELL + rise * (1 - growth)) * scale };
  return around(centre, growth * head.width, growth * head.height);
}
