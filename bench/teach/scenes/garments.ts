import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { span } from '#app/annotation/time.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { blankImage } from '#app/signal/image.ts';
import type { Source } from '#app/teaching/subject.ts';
import { encodeJpeg } from '#main/media/jpeg.ts';
import { STILL_LENGTH } from '#main/media/still.ts';
import { outputOf } from '../../../scripts/output-of.ts';
import { kept } from '../../kept.ts';
import { sourceOf } from './shots.ts';

/** Fashion-MNIST (Zalando SE, 2017, MIT licence), as Debian carries it. */
const PACKAGE = 'dataset-fashion-mnist';
const SIDE = 28;
/** The bytes before the first image and the first label. */
const [IMAGES_AT, LABELS_AT] = [16, 8];

/** Images of the set's own training or test part, from the `first` on, as JPEG files. */
export async function garments(part: 'train' | 't10k', first: number, count: number): Promise<Source[]> {
  const set = join(await kept(PACKAGE, unpack), 'usr/share/datasets/fashion-mnist');
  const read = (name: string): Buffer => gunzipSync(readFileSync(join(set, `${part}-${name}-ubyte.gz`)));
  const places = Array.from({ length: count }, (_, index) => first + index);
  const folder = await kept(`garments-${part}-${first}-${count}`, (into) => {
    const levels = read('images-idx3').subarray(IMAGES_AT);
    for (const place of places) {
      const image = blankImage(SIDE, SIDE);
      image.data.forEach((_, at) => (image.data[at] = levels[place * SIDE * SIDE + Math.floor(at / 3)]));
      writeFileSync(join(into, `${place}.jpg`), encodeJpeg(image));
    }
  });
  const labels = read('labels-idx1').subarray(LABELS_AT);
  return Array.fromAsync(places, (place) =>
    sourceOf(join(folder, `${place}.jpg`), [
      { ...span(0, STILL_LENGTH), group: `${place}`, label: `${labels[place]}` },
    ]),
  );
}

function unpack(folder: string): void {
  try {
    outputOf('apt-get', ['download', PACKAGE], folder);
    outputOf('dpkg-deb', ['--extract', readdirSync(folder)[0], '.'], folder);
  } catch (error) {
    throw new Failure(`Debian's ${PACKAGE} could not be fetched: ${messageOf(error)}`);
  }
}
