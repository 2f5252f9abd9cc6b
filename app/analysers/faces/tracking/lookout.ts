import { fromSeconds } from '../../../annotation/time.ts';
import { meanDifference } from '../../../signal/image.ts';
import type { Frame, RgbImage } from '../../inputs.ts';
import { crop, extentOf, intersection, within, type Area, type Size } from '../areas.ts';
import { distinct, onPicture, type Detection, type Detector, type Pane } from '../detection/detector.ts';

/** The time between looks while the picture moves, and while it does not. */
const BUSY_PACE = fromSeconds(0.19);
const CALM_PACE = fromSeconds(0.59);
/** The mean change since the last look, in levels, that counts as movement. */
const BUSY_LEVELS = 3;
const SURVEY_EVERY = fromSeconds(1.5);
/** The longer side of the input, in pixels. The first suits close-ups; the last bounds the cost of a survey. */
const SIDES = [192, 288, 416, 576, 768];
/** Smaller faces are a crowd: too small to tell apart. As a share of the picture's shorter side, and in pixels. */
const LEAST_FACE_SHARE = 0.035;
const LEAST_FACE_PIXELS = 12;
/** A face with less than this share of it on the picture has left. */
const LEAST_SHOWN = 0.5;

/**
 * Decides when to look for faces, and how closely. A survey finds faces of any size. Between surveys, the picture is
 * read just large enough for the smallest face that is being followed.
 */
export class Lookout {
  readonly #detector: Detector;
  readonly #picture: Size;
  readonly #sides: readonly number[];
  #last: { readonly time: number; readonly glance: RgbImage } | null = null;
  #surveyed = -Infinity;

  constructor(detector: Detector, picture: Size) {
    this.#detector = detector;
    this.#picture = picture;
    const native = SIDES.findIndex((side) => side >= Math.max(picture.width, picture.height));
    this.#sides = native < 0 ? SIDES : SIDES.slice(0, native + 1);
  }

  /** The next frame is surveyed. */
  startAfresh(): void {
    this.#last = null;
    this.#surveyed = -Infinity;
  }

  isDue(time: number, glance: RgbImage): boolean {
    if (!this.#last) return true;
    const waited = time - this.#last.time;
    return waited >= CALM_PACE || (waited >= BUSY_PACE && meanDifference(this.#last.glance, glance) > BUSY_LEVELS);
  }

  async look(frame: Frame, glance: RgbImage, followed: readonly Area[]): Promise<Detection[]> {
    this.#last = { time: frame.begin, glance };
    const surveying = frame.begin - this.#surveyed >= SURVEY_EVERY;
    if (surveying) this.#surveyed = frame.begin;
    const sides = surveying ? [SIDES[0], this.#sides.at(-1)!] : this.#sidesFor(followed);
    const candidates: Detection[] = [];
    for (const side of new Set(sides)) {
      const panes = this.#detector.panes(this.#picture, this.#scaleAt(side));
      const isWanted = ({ area }: Pane): boolean => followed.some((face) => extentOf(intersection(face, area)) > 0);
      for (const pane of surveying || panes.length === 1 ? panes : panes.filter(isWanted)) {
        const found = await this.#detector.scan(crop(frame, this.#picture, pane.area, pane.input));
        candidates.push(...found.map((face) => onPicture(face, pane)));
      }
    }
    return distinct(candidates).filter(({ area }) => this.#isLegible(area));
  }

  #sidesFor(followed: readonly Area[]): number[] {
    const smallest = Math.min(...followed.map((area) => area.height));
    const largest = Math.max(...followed.map((area) => area.height));
    const suits = (side: number): boolean => smallest * this.#scaleAt(side) >= this.#detector.easyHeight;
    const side = this.#sides.find(suits) ?? this.#sides.at(-1)!;
    const outgrown = largest * this.#scaleAt(side) > SIDES[0] / 2;
    return outgrown ? [SIDES[0], side] : [side];
  }

  #scaleAt(side: number): number {
    return side / Math.max(this.#picture.width, this.#picture.height);
  }

  #isLegible(area: Area): boolean {
    const least = Math.max(LEAST_FACE_PIXELS, LEAST_FACE_SHARE * Math.min(this.#picture.width, this.#picture.height));
    return area.height >= least && extentOf(within(this.#picture, area)) >= LEAST_SHOWN * extentOf(area);
  }
}
