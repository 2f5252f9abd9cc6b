import { colourHistogram } from '../../../signal/colour.ts';
import type { Point } from '../../../signal/warp.ts';
import { around, type Area } from '../../faces/areas.ts';
import type { RgbImage } from '../../inputs.ts';

/** Half the heights of the ovals that are tried, as shares of the picture's. */
const RADII = Array.from({ length: 11 }, (_, index) => 0.055 * 1.23 ** index);
/** An oval's width over its height. */
const ASPECT = 0.75;
/** Where its centre is from the opening, in its own radii: above, and to either side for a head that is turned. */
const [RISE, LEANS] = [0.5, [0, -0.35, 0.35]];
/** The ring that it must stand out from, in its radii. */
const RING = [1.1, 1.5] as const;
/** Added to the likeness of oval and ring, which is from 0 to 1: for each height of radius, and for a ring that is all off the picture. */
const [SIZE_COST, EDGE_COST] = [0.25, 0.5];
const SAMPLES = 150;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The thing that an opening is in: the oval about it whose colours differ most from those around it. In pixels. */
export function outlineAround(image: RgbImage, opening: Point): Area {
  const ovals = RADII.flatMap((share) => {
    const radius = share * image.height;
    return LEANS.map((lean) => {
      const centre = { x: opening.x + lean * ASPECT * radius, y: opening.y - RISE * radius };
      const [inside, outside] = [coloursOf(image, centre, radius, [0, 1]), coloursOf(image, centre, radius, RING)];
      const likeness = inside.colours.reduce((sum, part, bin) => sum + Math.sqrt(part * outside.colours[bin]), 0);
      return {
        area: around(centre, 2 * ASPECT * radius, 2 * radius),
        cost: likeness + SIZE_COST * share + EDGE_COST * (1 - outside.seen) ** 2,
      };
    });
  });
  return ovals.reduce((best, each) => (each.cost < best.cost ? each : best)).area;
}

/** From points that are spread evenly over a ring, as seeds are in a sunflower. */
function coloursOf(
  { width, height, data }: RgbImage,
  centre: Point,
  radius: number,
  [inner, outer]: readonly number[],
): { colours: Float32Array; seen: number } {
  const [samples, weights] = [new Uint8Array(3 * SAMPLES), new Float32Array(SAMPLES)];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const distance = radius * Math.sqrt(inner ** 2 + ((outer ** 2 - inner ** 2) * (sample + 0.5)) / SAMPLES);
    const x = Math.floor(centre.x + ASPECT * distance * Math.cos(sample * GOLDEN_ANGLE));
    const y = Math.floor(centre.y + distance * Math.sin(sample * GOLDEN_ANGLE));
    if (x < 0 || y < 0 || x >= width || y >= height) continue;
    for (let channel = 0; channel < 3; channel++) samples[3 * sample + channel] = data[3 * (y * width + x) + channel];
    weights[sample] = 1;
  }
  const seen = weights.reduce((sum, weight) => sum + weight) / SAMPLES;
  return { colours: colourHistogram({ width: SAMPLES, height: 1, data: samples }, weights), seen };
}
