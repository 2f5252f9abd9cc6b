import { fromSeconds, type Span } from '../../annotation/time.ts';
import { project, type Projection } from '../../learning/pca.ts';
import { normal, type Random } from '../../learning/random.ts';
import { addScaled } from '../../learning/vectors.ts';
import { cosineWaves } from '../../signal/mfcc.ts';
import { joinRows, pickColumns, type Rows } from '../../signal/rows.ts';
import type { Material } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { followMouth } from '../lips/follow-mouth.ts';
import { greyLevels, LIP_VIEW, type MouthRows } from '../lips/mouth-rows.ts';

/** Cosine waves are kept whose orders across and down sum to less than this. Finer ones hold mostly coding noise. */
const ORDERS = 16;
/** The mouth's usual look is its mean over this long on either side. Taking that away removes light and complexion. */
const USUAL_REACH = fromSeconds(3);

/** How much the crop of one mouth varies from take to take: deviations in pixels, and as shares of size and contrast. */
const [STRAY_PIXELS, STRAY_SIZE, STRAY_CONTRAST] = [0.6, 0.03, 0.1];

const [ACROSS, DOWN] = [LIP_VIEW.width, LIP_VIEW.height].map((side) => ({
  mean: new Float32Array(side),
  axes: cosineWaves(side, ORDERS),
}));
const TRANSPOSED = Array.from(
  { length: ORDERS * LIP_VIEW.height },
  (_, at) => (at % LIP_VIEW.height) * ORDERS + Math.floor(at / LIP_VIEW.height),
);
const fineness = (wave: number): number => Math.floor(wave / ORDERS) + (wave % ORDERS);
const KEPT = Array.from({ length: ORDERS ** 2 }, (_, wave) => wave)
  .filter((wave) => wave > 0 && fineness(wave) < ORDERS)
  .sort((first, second) => fineness(first) - fineness(second));

export const WAVES = KEPT.length;

/** The `wavesOf` the mouth in each frame that shows one, less their usual values. Null if none does. */
export async function see(material: Material, within?: Span, progress?: Progress): Promise<MouthRows | null> {
  if (!material.hasPicture) return null;
  const [times, parts]: [number[], Rows[]] = [[], []];
  for await (const mouth of followMouth(material.picture(), await material.faceDetector!(), LIP_VIEW, within)) {
    times.push((mouth.begin + mouth.end) / 2);
    parts.push(wavesOf(greyLevels(mouth.cut())));
    progress?.(mouth.end / material.duration);
  }
  return times.length > 0 ? lessUsual(Float64Array.from(times), parts) : null;
}

/** The image's cosine transform, the coarsest waves first, in shares of its brightness. */
export function wavesOf(levels: Float32Array): Rows {
  const across = project(ACROSS, { data: levels, width: LIP_VIEW.width }).data;
  const columns = pickColumns({ data: across, width: across.length }, TRANSPOSED).data;
  const waves = project(DOWN, { data: columns, width: LIP_VIEW.height }).data;
  return { data: Float32Array.from(KEPT, (wave) => waves[wave] / (waves[0] + 1)), width: WAVES };
}

/** The features that these would be if the mouth had been cropped a little otherwise. */
export function misplaced({ mean, axes }: Projection, random: Random): Projection {
  const [zoom, contrast] = [STRAY_SIZE, STRAY_CONTRAST].map((deviation) => 1 + deviation * normal(random));
  const [across, down] = [ACROSS, DOWN].map(
    (waves) => project(waves, cosineWaves(waves.axes.width, ORDERS, zoom, STRAY_PIXELS * normal(random))).data,
  );
  const mixing = KEPT.flatMap((to) =>
    KEPT.map(
      (from) =>
        contrast *
        across[Math.floor(to / ORDERS) * ORDERS + Math.floor(from / ORDERS)] *
        down[(to % ORDERS) * ORDERS + (from % ORDERS)],
    ),
  );
  return {
    mean,
    axes: project({ mean: new Float32Array(WAVES), axes: { data: Float32Array.from(mixing), width: WAVES } }, axes),
  };
}

export function lessUsual(times: Float64Array, frames: readonly Rows[]): MouthRows {
  const rows = joinRows(frames);
  const sum = new Float32Array(WAVES);
  let [first, last] = [0, 0];
  times.forEach((time, frame) => {
    while (times[last] <= time + USUAL_REACH) addScaled(sum, frames[last++].data, 1);
    while (times[first] < time - USUAL_REACH) addScaled(sum, frames[first++].data, -1);
    addScaled(rows.data.subarray(frame * WAVES, (frame + 1) * WAVES), sum, -1 / (last - first));
  });
  return { times, rows };
}
