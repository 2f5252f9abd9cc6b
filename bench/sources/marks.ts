import { centreOf, type Area } from '#app/analysers/faces/areas.ts';
import type { MaskedFrame } from '#app/analysers/sources/masked-frames.ts';
import { toSeconds } from '#app/annotation/time.ts';
import { PANE, PANE_FRAMES } from './panes.ts';
import type { Staging } from './stagings.ts';

/** How a mask lay on one row of a staging. All are shares from 0 to 1, but for `pixels`. */
export interface Marks {
  readonly pixels: number;
  /** Of the mask, over all frames. */
  readonly onHeardSide: number;
  /** Of each heard mouth, and of each heard face, over the frames of its speech. */
  readonly mouths: readonly number[];
  readonly faces: readonly number[];
  /** Of the mask on a heard side, what lies within a quarter of a face of its box: hair, ears and neck may be object. */
  readonly onHead: number;
}

/** The least of the mask that must be on the heard side, and of a mouth that must be under the mask. */
const ENOUGH = 0.9;

export function isRight({ onHeardSide, mouths }: Marks): boolean {
  return onHeardSide >= ENOUGH && mouths.every((share) => share >= ENOUGH);
}

export async function marksOf(staging: Staging, frames: AsyncIterable<MaskedFrame>): Promise<Marks[]> {
  const tallies = staging.map((row) =>
    row.map(({ isHeard }) => ({ isHeard, pixels: 0, head: 0, spoken: 0, mouth: 0, face: 0 })),
  );
  for await (const { begin, mask, cutOut } of frames) {
    const index = Math.round(toSeconds(begin) * PANE.rate);
    const [row, frame] = [Math.floor(index / PANE_FRAMES), index % PANE_FRAMES];
    staging[row]?.forEach(({ faces, speech }, side) => {
      const covered = (area: Area, isOval?: boolean): [number, number] =>
        count(mask, cutOut.width, side * PANE.width, area, isOval);
      const [tally, face] = [tallies[row][side], faces[frame]];
      const [pixels] = covered({ x: 0, y: 0, ...PANE });
      tally.pixels += pixels;
      if (!face) return void (tally.head += pixels);
      const { x, y, width, height } = face.area;
      tally.head += covered({ x: x - width / 4, y: y - height / 4, width: 1.5 * width, height: 1.5 * height })[0];
      if (!speech.some(([from, to]) => from <= frame / PANE.rate && frame / PANE.rate < to)) return;
      const share = ([on, all]: [number, number]): number => on / Math.max(1, all);
      tally.spoken++;
      tally.mouth += share(covered(face.mouth));
      tally.face += share(covered(face.area, true));
    });
  }
  return tallies.map((row) => {
    const heard = row.filter(({ isHeard }) => isHeard);
    const total = (some: typeof row, field: 'pixels' | 'head'): number =>
      some.reduce((sum, tally) => sum + tally[field], 0);
    return {
      pixels: total(row, 'pixels'),
      onHeardSide: total(heard, 'pixels') / total(row, 'pixels') || 0,
      mouths: heard.map(({ mouth, spoken }) => mouth / spoken),
      faces: heard.map(({ face, spoken }) => face / spoken),
      onHead: total(heard, 'head') / total(heard, 'pixels') || 0,
    };
  });
}

/** The pixels of an area of a pane, or of the oval within it, that are under the mask, and how many it has. */
function count(mask: Uint8Array, stride: number, left: number, area: Area, isOval: boolean = false): [number, number] {
  const centre = centreOf(area);
  let [on, all] = [0, 0];
  for (let y = Math.max(0, Math.round(area.y)); y < Math.min(PANE.height, area.y + area.height); y++) {
    const half =
      (area.width / 2) * (isOval ? Math.sqrt(Math.max(0, 1 - ((2 * (y - centre.y)) / area.height) ** 2)) : 1);
    const [from, to] = [Math.max(0, Math.round(centre.x - half)), Math.min(PANE.width, Math.round(centre.x + half))];
    for (let at = y * stride + left + from, end = at + to - from; at < end; at++) on += mask[at] & 1;
    all += Math.max(0, to - from);
  }
  return [on, all];
}
