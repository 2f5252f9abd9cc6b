import type { Box } from '../../../annotation/box.ts';
import { lumaOf } from '../../../signal/colour.ts';
import { blankImage } from '../../../signal/image.ts';
import type { Frame, RgbImage } from '../../inputs.ts';

const WIDTH = 64;
const HEIGHT = 36;
/** The side of a spot, in pixels of a glance: about the smallest face that is sought. */
const SPOT = 2;
const BLOCK_WIDTH = 8;
const BLOCK_HEIGHT = 6;
/** How far a block is sought, in pixels of a glance: a sixteenth of the picture's width. */
const REACH = 4;
/** The error of a block that has not moved: three levels a value. */
const STILL_BLOCK = 3 * (3 * BLOCK_WIDTH * BLOCK_HEIGHT);
/** A whole number, where infinity would make the search count in floats. */
const WORST_BLOCK = 255 * (3 * BLOCK_WIDTH * BLOCK_HEIGHT);
/** Added to a picture's contrast, in levels, so that noise in a blank picture is not taken for change. */
const CONTRAST_FLOOR = 10;

/** The whole of a frame, so small that grain and lips hardly show. */
export function glanceAt(frame: Frame): RgbImage {
  const glance = blankImage(WIDTH, HEIGHT);
  frame.draw(glance);
  return glance;
}

/**
 * How much of `after` no motion of `before` explains, relative to their contrast, so that dark scenes count like
 * bright ones. About 1 for unrelated pictures.
 */
export function novelty(before: RgbImage, after: RgbImage): number {
  let sum = 0;
  for (let top = 0; top < HEIGHT; top += BLOCK_HEIGHT) {
    for (let left = 0; left < WIDTH; left += BLOCK_WIDTH) sum += leastBlockError(before.data, after.data, left, top);
  }
  return sum / after.data.length / ((contrast(before) + contrast(after)) / 2 + CONTRAST_FLOOR);
}

function leastBlockError(before: Uint8Array, after: Uint8Array, left: number, top: number): number {
  const block = 3 * (top * WIDTH + left);
  let least = blockError(before, block, after, block, WORST_BLOCK);
  if (least < STILL_BLOCK) return least;
  for (let y = Math.max(0, top - REACH); y <= Math.min(HEIGHT - BLOCK_HEIGHT, top + REACH); y++) {
    for (let x = Math.max(0, left - REACH); x <= Math.min(WIDTH - BLOCK_WIDTH, left + REACH); x++) {
      least = Math.min(least, blockError(before, 3 * (y * WIDTH + x), after, block, least));
    }
  }
  return least;
}

function blockError(before: Uint8Array, from: number, after: Uint8Array, to: number, giveUpAt: number): number {
  let sum = 0;
  for (let row = 0; row < 3 * WIDTH * BLOCK_HEIGHT && sum < giveUpAt; row += 3 * WIDTH) {
    for (let at = row; at < row + 3 * BLOCK_WIDTH; at++) sum += Math.abs(before[from + at] - after[to + at]);
  }
  return sum;
}

/** The greatest mean difference, in levels, of any spot whose middle lies in none of the `ignored` boxes. */
export function greatestChange(before: RgbImage, after: RgbImage, ignored: readonly Box[]): number {
  let greatest = 0;
  for (let top = 0; top < HEIGHT; top += SPOT) {
    for (let left = 0; left < WIDTH; left += SPOT) {
      const [x, y] = [(left + SPOT / 2) / WIDTH, (top + SPOT / 2) / HEIGHT];
      if (ignored.some((box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height)) continue;
      let sum = 0;
      for (let row = top; row < top + SPOT; row++) {
        const first = 3 * (row * WIDTH + left);
        for (let at = first; at < first + 3 * SPOT; at++) sum += Math.abs(before.data[at] - after.data[at]);
      }
      greatest = Math.max(greatest, sum);
    }
  }
  return greatest / (3 * SPOT * SPOT);
}

/** The mean difference from the picture's own average colour. */
export function contrast({ data }: RgbImage): number {
  let spread = 0;
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0;
    for (let at = channel; at < data.length; at += 3) sum += data[at];
    const average = sum / (WIDTH * HEIGHT);
    for (let at = channel; at < data.length; at += 3) spread += Math.abs(data[at] - average);
  }
  return spread / data.length;
}

/** The correlation of two pictures' edges: near 1 where only the light has changed, and 0 where either is blank. */
export function sharedOutline(before: RgbImage, after: RgbImage): number {
  const [first, second] = [lumaOf(before), lumaOf(after)];
  let [shared, firstEnergy, secondEnergy] = [0, 1, 1];
  for (const step of [1, WIDTH]) {
    for (let at = step; at < first.length; at++) {
      const firstEdge = softened(first[at] - first[at - step]);
      const secondEdge = softened(second[at] - second[at - step]);
      shared += firstEdge * secondEdge;
      firstEnergy += firstEdge * firstEdge;
      secondEnergy += secondEdge * secondEdge;
    }
  }
  return shared / Math.sqrt(firstEnergy * secondEnergy);
}

/** Keeps the few hard edges that outlast a cut, such as letterbox bars and captions, from outvoting the scene. */
function softened(edge: number): number {
  return edge / (Math.abs(edge) + CONTRAST_FLOOR);
}
