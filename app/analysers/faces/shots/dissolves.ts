import { fromSeconds, type Micros } from '../../../annotation/time.ts';
import { meanDifference } from '../../../signal/image.ts';
import type { RgbImage } from '../../inputs.ts';
import { novelty, sharedOutline } from './glance.ts';

const SAMPLE_EVERY = fromSeconds(0.11);
/** Samples on each side of a dissolve's middle. They cover dissolves of up to two seconds. */
const HALF_LENGTHS = [3, 5, 9];
const KEPT = 2 * Math.max(...HALF_LENGTHS) + 1;
/** The change per sample, in levels, under which nothing is going on. */
const LEAST_STEP = 1.5;
const LEAST_NOVELTY = 0.25;
const MOST_SHARED_OUTLINE = 0.6;
/** What a mix of the two ends may leave unexplained in the middle, as a share of their difference. */
const MOST_RESIDUE = 0.2;

interface Sample {
  readonly time: Micros;
  readonly glance: RgbImage;
  /** Its difference from the sample before. */
  readonly step: number;
}

/** Finds dissolves and fades: calm ends that differ, around a middle that is a mix of them. */
export class Dissolves {
  #samples: Sample[] = [];

  /** Gives the middle of a dissolve that has just ended. */
  see(time: Micros, glance: RgbImage): Micros | null {
    const last = this.#samples.at(-1);
    if (last && time - last.time < SAMPLE_EVERY) return null;
    const samples = this.#samples;
    samples.push({ time, glance, step: last ? meanDifference(last.glance, glance) : 0 });
    if (samples.length > KEPT) samples.shift();
    const half = HALF_LENGTHS.find(
      (length) => 2 * length < samples.length && isDissolve(samples.slice(-2 * length - 1)),
    );
    if (half === undefined) return null;
    this.forget();
    return samples[samples.length - 1 - half].time;
  }

  /** No dissolve reaches back past this moment. */
  forget(): void {
    this.#samples = [];
  }
}

function isDissolve(samples: readonly Sample[]): boolean {
  const [first, middle, last] = [samples[0], samples[samples.length >> 1], samples[samples.length - 1]];
  return (
    middle.step > Math.max(LEAST_STEP, 2 * samples[1].step, 2 * last.step) &&
    isMix(first.glance, middle.glance, last.glance) &&
    sharedOutline(first.glance, last.glance) < MOST_SHARED_OUTLINE &&
    novelty(first.glance, last.glance) > LEAST_NOVELTY
  );
}

function isMix({ data: first }: RgbImage, { data: middle }: RgbImage, { data: last }: RgbImage): boolean {
  let [along, whole, moved] = [0, 0, 0];
  for (let at = 0; at < first.length; at++) {
    along += (middle[at] - first[at]) * (last[at] - first[at]);
    whole += (last[at] - first[at]) ** 2;
    moved += (middle[at] - first[at]) ** 2;
  }
  const share = along / whole;
  return share > 0.3 && share < 0.7 && moved - share * along < MOST_RESIDUE ** 2 * whole;
}
