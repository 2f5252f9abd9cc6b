import { fromSeconds, span, type Micros, type Span } from '../../../annotation/time.ts';
import { meanDifference } from '../../../signal/image.ts';
import type { RgbImage } from '../../inputs.ts';
import { Dissolves } from './dissolves.ts';
import { novelty, sharedOutline } from './glance.ts';

/** How far to each side a change is compared with its neighbours, and the longest that a flash lasts. */
const CONTEXT = fromSeconds(0.3);
/** A mean difference, in levels, that is not worth a search for motion. */
const CALM_LEVELS = 2;
/** The novelty at which one face may have taken another's place, as in one pane of a split screen. */
const LEAST_JOLT = 0.05;
const LEAST_CUT = 0.12;
/** How many times its neighbours' novelty a jolt and a cut must have. */
const JOLT_RATIO = 1.8;
const CUT_RATIO = 2.5;
/** A cut into or out of violent action need only stand this far above it, if nothing of the outline is left. */
const ACTION = { ratio: 1.25, sharedOutline: 0.15 };
/** Above this, the scene is the same and its light has changed. */
const MOST_SHARED_OUTLINE = 0.7;
/** After a flash the picture returns: to within this share of the flash's novelty, and this much novelty at most. */
const RETURN = { share: 1 / 3, novelty: 0.4 };

interface Moment {
  readonly time: Micros;
  readonly glance: RgbImage;
  /** Against the frame before. */
  readonly novelty: number;
  readonly jolt: boolean;
}

/**
 * Splits a stream of glances into shots. A sudden change is reported at once as a jolt, while its frame can still be
 * read. Whether it was a cut, or a flash or a lurch, is settled when the frames after it have been seen.
 */
export class Cuts {
  readonly #dissolves = new Dissolves();
  readonly #begins: Micros[] = [];
  readonly #moments: Moment[] = [];
  /** The index of the first moment that is not settled. */
  #unsettled = 0;
  #end = 0;

  /** Gives the time at which a new shot may have begun: this frame's, or an earlier one after a dissolve. */
  see({ begin: time, end }: Span, glance: RgbImage): Micros | null {
    const moments = this.#moments;
    const last = moments.at(-1);
    this.#end = end;
    if (!last) this.#begins.push(time);
    const change = last && meanDifference(last.glance, glance) > CALM_LEVELS ? novelty(last.glance, glance) : 0;
    const jolt = change > LEAST_JOLT && change > JOLT_RATIO * usualNovelty(moments, time);
    moments.push({ time, glance, novelty: change, jolt });
    this.#settle(time - CONTEXT);
    for (; this.#unsettled > 1 && moments[0].time < time - 2 * CONTEXT; this.#unsettled--) moments.shift();

    const dissolve = this.#dissolves.see(time, glance);
    if (dissolve !== null) this.#begins.push(dissolve);
    return dissolve ?? (jolt || !last ? time : null);
  }

  /** After the last frame: every shot, end to end. */
  finish(): Span[] {
    this.#settle(Infinity);
    const begins = [...new Set(this.#begins)].sort((first, second) => first - second);
    return begins
      .map((begin, index) => span(begin, begins[index + 1] ?? this.#end))
      .filter((shot) => shot.end > shot.begin);
  }

  #settle(until: number): void {
    const moments = this.#moments;
    while (this.#unsettled < moments.length && moments[this.#unsettled].time <= until) {
      const index = this.#unsettled++;
      const { time, glance, novelty: change, jolt } = moments[index];
      if (!jolt || change < LEAST_CUT) continue;
      const before = moments[index - 1].glance;
      const later = moments.slice(index + 1).filter((moment) => moment.time <= time + CONTEXT);
      const returned = Math.min(RETURN.share * change, RETURN.novelty);
      const flashEnd = later.findIndex((moment) => novelty(before, moment.glance) < returned);
      this.#unsettled += flashEnd + 1;
      const sides = [moments.slice(0, index), later].map((side) => usualNovelty(side, time));
      if (flashEnd >= 0 || !standsOut(change, sides, sharedOutline(before, glance))) continue;
      this.#begins.push(time);
      this.#dissolves.forget();
    }
  }
}

function standsOut(change: number, [before, after]: readonly number[], outline: number): boolean {
  if (change > (CUT_RATIO * (before + after)) / 2) return outline < MOST_SHARED_OUTLINE;
  const [calmer, wilder] = [Math.min(before, after), Math.max(before, after)];
  return change > CUT_RATIO * calmer && change > ACTION.ratio * wilder && outline < ACTION.sharedOutline;
}

/** The second greatest near a time: another cut must not hide this one, and repeated frames must not hide motion. */
function usualNovelty(moments: readonly Moment[], time: Micros): number {
  const near = moments.filter((moment) => Math.abs(moment.time - time) <= CONTEXT);
  return near.map((moment) => moment.novelty).sort((first, second) => second - first)[1] ?? 0;
}
