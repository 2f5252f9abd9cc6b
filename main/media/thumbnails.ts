import type { RgbImage } from '#app/analysers/inputs.ts';
import type { BoxKey } from '#app/annotation/box.ts';
import type { Media } from '#app/annotation/recording.ts';
import { cachedBytes, keepBytes } from './cache.ts';
import { mediaFailure } from './container.ts';
import { FrameFinder } from './frame-finder.ts';
import { encodeJpeg } from './jpeg.ts';
import { KeptOpen } from './kept-open.ts';

/** In pixels. A region that would be longer is made thinner. */
const SHORT_SIDE = 128;
const LONGEST_SIDE = 512;

const finders = new KeptOpen((media) => new FrameFinder(media));

/** Keeps an image that is already drawn, so that asking for its view later decodes nothing. */
export async function keepThumbnail(media: Media, view: BoxKey, image: RgbImage): Promise<void> {
  await keepBytes(media, nameOf(view), encodeJpeg(image));
}

/** A JPEG of a region of the frame shown at a time. */
export async function loadThumbnail(media: Media, view: BoxKey): Promise<Uint8Array> {
  const { time, x, y, width, height } = view;
  if (![time, x, y, width, height].every(Number.isFinite) || width <= 0 || height <= 0) {
    throw mediaFailure(media.path, 'has no such region');
  }
  return cachedBytes(media, nameOf(view), () =>
    finders.use(media, async (finder) => {
      const image = newImage(width * finder.geometry.width, height * finder.geometry.height);
      await finder.draw(image, view);
      return encodeJpeg(image);
    }),
  );
}

/** Boxes that differ by less than can be seen share a name. */
function nameOf({ time, x, y, width, height }: BoxKey): string {
  return `${[time, ...[x, y, width, height].map((side) => side * 1000)].map(Math.round).join('_')}.jpg`;
}

function newImage(shownWidth: number, shownHeight: number): RgbImage {
  const sides = [shownWidth, shownHeight];
  const scale = Math.min(SHORT_SIDE / Math.min(...sides), LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(2, Math.round(side * scale)));
  return { width, height, data: new Uint8Array(width * height * 3) };
}
