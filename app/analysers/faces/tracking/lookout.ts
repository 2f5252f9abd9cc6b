import { fromSeconds } from '../../../annotation/time.ts';
import { meanDifference } from '../../../signal/image.ts';
import type { Frame, RgbImage } from '../../inputs.ts';
import { centreOf, crop, extentOf, intersection, nearness, toBox, within, type Area, type Size } from '../areas.ts';
import { distinct, onPicture, type Detection, type Detector, type Pane } from '../detection/detector.ts';
import { greatestChange } from '../shots/glance.ts';

/** The time between looks while faces move, while the picture moves around steady faces, and while nothing does. */
const PACE = { busy: fromSeconds(0.19), steady: fromSeconds(0.39), calm: fromSeconds(0.59) };
/** The nearness to its last place of a face that is steady. */
const STEADY = 0.8;
/** The mean change since the last look, in levels, that counts as movement. */
const BUSY_LEVELS = 3;
/** The time between surveys while something changes away from the people who are followed, and while nothing does. */
const SURVEY_PACE = { busy: fromSeconds(1.5), calm: fromSeconds(4.5) };
/** The change, in levels, of a spot where someone may have come or turned round. */
const ARRIVAL_LEVELS = 10;
/** The mean change, in levels, under which a jump may be no more than someone's sudden move. */
const SLIGHT_JUMP = 8;
/** What moves with a face, in its heights: so wide, and from so far above it to the bottom of the picture. */
const BODY = { width: 3, above: 0.4 };
/** The longer side of the input, in pixels. The first suits close-ups; the last bounds the cost of a survey. */
const SIDES = [192, 288, 416, 576, 768];
/** What it costs to draw and scan a pane at all, in pixels of input. */
const PANE_COST = 160 * 160;
/** Smaller faces are a crowd: too small to tell apart. As a share of the picture's shorter side, and in pixels. */
const LEAST_FACE_SHARE = 0.035;
const LEAST_FACE_PIXELS = 12;
/** A face with less than this share of it on the picture has left. */
const LEAST_SHOWN = 0.5;

interface Moment {
  readonly time: number;
  readonly glance: RgbImage;
}

/**
 * Decides when to look for faces, and how closely. A survey finds faces of any size. Between surveys, the picture is
 * read just large enough for the smallest face that is being followed, or else small, with a pane around each small face.
 */
export class Lookout {
  readonly #detector: Detector;
  readonly #picture: Size;
  readonly #sides: readonly number[];
  #last: Moment | null = null;
  #surveyed: Moment | null = null;
  #jumped = false;
  #found: readonly Area[] = [];
  /** What the last look made of the faces that were followed. */
  #faces: 'none' | 'steady' | 'astray' = 'none';

  constructor(detector: Detector, picture: Size) {
    this.#detector = detector;
    this.#picture = picture;
    // A small picture is enlarged a little, for the sake of faces near the detector's limit.
    const native = Math.max(picture.width, picture.height);
    const most = Math.min(SIDES.at(-1)!, native > SIDES[2] ? native : SIDES.find((side) => side >= native)!);
    this.#sides = [...SIDES.filter((side) => side < most), most];
  }

  /** The picture has jumped, so the next frame is looked at. */
  startAfresh(): void {
    this.#jumped = true;
  }

  isDue(time: number, glance: RgbImage): boolean {
    if (!this.#last || this.#jumped) return true;
    const waited = time - this.#last.time;
    if (waited < (this.#faces === 'steady' ? PACE.steady : PACE.busy)) return false;
    return waited >= PACE.calm || this.#faces === 'astray' || meanDifference(this.#last.glance, glance) > BUSY_LEVELS;
  }

  async look(frame: Frame, glance: RgbImage, places: readonly Area[]): Promise<Detection[]> {
    const followed = this.#jumped ? this.#found : places;
    const now = { time: frame.begin, glance };
    let faces = this.#needsSurvey(now, followed) ? null : await this.#follow(frame, glance, followed);
    if (!faces || (this.#jumped && faces.length !== followed.length)) {
      faces = await this.#scan(frame, this.#panesAt([SIDES[0], this.#sides.at(-1)!]));
      this.#surveyed = now;
    }
    this.#found = faces.map(({ area }) => area);
    const isSteady = (place: Area): boolean => this.#found.some((area) => nearness(area, place) >= STEADY);
    this.#faces = places.length === 0 ? 'none' : places.every(isSteady) ? 'steady' : 'astray';
    this.#last = now;
    this.#jumped = false;
    return faces;
  }

  async #scan(frame: Frame, panes: readonly Pane[]): Promise<Detection[]> {
    const candidates: Detection[] = [];
    for (const pane of panes) {
      const found = await this.#detector.scan(crop(frame, this.#picture, pane.area, pane.input));
      candidates.push(...found.map((face) => onPicture(face, pane)));
    }
    return distinct(candidates).filter(({ area }) => this.#isLegible(area));
  }

  #needsSurvey({ time, glance }: Moment, followed: readonly Area[]): boolean {
    if (!this.#surveyed || !this.#last) return true;
    const waited = time - this.#surveyed.time;
    if (waited >= SURVEY_PACE.calm) return true;
    if (this.#jumped && meanDifference(this.#last.glance, glance) > SLIGHT_JUMP) return true;
    if (!this.#jumped && waited < SURVEY_PACE.busy) return false;
    return this.#stirs(this.#surveyed.glance, glance, followed);
  }

  /** Whether anything has changed away from the people who are followed. */
  #stirs(before: RgbImage, after: RgbImage, followed: readonly Area[]): boolean {
    const bodies = followed.map((face) => {
      const [width, y] = [BODY.width * face.height, face.y - BODY.above * face.height];
      return toBox({ x: centreOf(face).x - width / 2, y, width, height: this.#picture.height - y }, this.#picture);
    });
    return greatestChange(before, after, bodies) > ARRIVAL_LEVELS;
  }

  async #follow(frame: Frame, glance: RgbImage, followed: readonly Area[]): Promise<Detection[]> {
    const isEasyAt = (side: number, { height }: Area): boolean =>
      height * this.#scaleAt(side) >= this.#detector.easyHeight;
    const side = this.#sides.find((each) => followed.every((face) => isEasyAt(each, face))) ?? this.#sides.at(-1)!;
    const outgrown = followed.some(({ height }) => height * this.#scaleAt(side) > SIDES[0] / 2);
    const holdsFace = ({ area }: Pane): boolean => followed.some((face) => extentOf(intersection(face, area)) > 0);
    const whole = this.#panesAt(outgrown ? [SIDES[0], side] : [side]).filter(
      (pane) => followed.length === 0 || holdsFace(pane),
    );
    const small = followed.filter((face) => !isEasyAt(SIDES[0], face));
    const apart = [...this.#panesAt([SIDES[0]]), ...small.map((face) => this.#detector.paneAround(face))];
    if (
      costOf(apart) < costOf(whole) &&
      this.#faces === 'steady' &&
      !this.#stirs(this.#last!.glance, glance, followed)
    ) {
      const faces = await this.#scan(frame, apart);
      if (faces.length >= followed.length) return faces;
    }
    return this.#scan(frame, whole);
  }

  #panesAt(sides: readonly number[]): Pane[] {
    return [...new Set(sides)].flatMap((side) => this.#detector.panes(this.#picture, this.#scaleAt(side)));
  }

  #scaleAt(side: number): number {
    return side / Math.max(this.#picture.width, this.#picture.height);
  }

  #isLegible(area: Area): boolean {
    const least = Math.max(LEAST_FACE_PIXELS, LEAST_FACE_SHARE * Math.min(this.#picture.width, this.#picture.height));
    return area.height >= least && extentOf(within(this.#picture, area)) >= LEAST_SHOWN * extentOf(area);
  }
}

function costOf(panes: readonly Pane[]): number {
  return panes.reduce((sum, { input }) => sum + PANE_COST + extentOf(input), 0);
}
