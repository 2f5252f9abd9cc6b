import { boxAt, type BoxKey } from '../../../annotation/box.ts';
import { centreOf } from '../../faces/areas.ts';
import { novelty } from '../../faces/shots/glance.ts';
import type { RgbImage } from '../../inputs.ts';

/** Two glances of one shot, seconds apart, differ by less than this novelty. */
const SAME_SHOT = 0.3;

export function isSameShot(first: { glance: RgbImage }, second: { glance: RgbImage }): boolean {
  return novelty(first.glance, second.glance) < SAME_SHOT;
}

/** How much a box changes from one take to the next, in place and in size. 1 is a whole side. */
export function leap(from: BoxKey, to: BoxKey): number {
  return Math.hypot(separation([from], [to]), Math.log(from.height / to.height));
}

/** How far apart two moving boxes are, halfway through the first, in their own sides. */
export function separation(first: readonly BoxKey[], second: readonly BoxKey[]): number {
  const time = (first[0].time + first.at(-1)!.time) / 2;
  const [one, other] = [boxAt(first, time), boxAt(second, time)];
  const [from, to] = [centreOf(one), centreOf(other)];
  return 2 * Math.hypot((from.x - to.x) / (one.width + other.width), (from.y - to.y) / (one.height + other.height));
}
