import { AV_CODEC_ID_MJPEG, AV_CODEC_ID_PNG, AV_PKT_DATA_DISPLAYMATRIX } from 'node-av/constants';
import type { Stream } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';

/** How long a still image is shown, in microseconds: long enough to draw a segment on. */
export const STILL_LENGTH = MICROS_PER_SECOND;
/** Exif data lie near the start of a file, and their first table within this many bytes. */
export const EXIF_REACH = 2 ** 17;

/** What comes before Exif data in a JPEG or a PNG, and their first word in either byte order. */
const EXIF_START = /(?<=Exif\0\0|eXIf)(?:II\*\0|MM\0\*)/; // oxlint-disable-line no-control-regex
const ORIENTATION_TAG = 0x112;
const ENTRY_BYTES = 12;
/** For Exif's orientations 2 to 8, where a stored step right and a stored step down go on the screen. */
const STEPS: Readonly<Record<number, readonly number[]>> = {
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, 1, -1, 0],
  7: [0, -1, -1, 0],
  8: [0, -1, 1, 0],
};

export function isJpegOrPng({ codecpar }: Stream): boolean {
  return codecpar.codecId === AV_CODEC_ID_MJPEG || codecpar.codecId === AV_CODEC_ID_PNG;
}

/** Gives a photograph the display matrix that a video would have. FFmpeg tells it only once the whole is decoded. */
export function orientStill({ codecpar }: Stream, head: Buffer): void {
  const steps = STEPS[orientationIn(head)];
  if (!steps) return;
  const [xToX, xToY, yToX, yToY] = steps.map((step) => step * 2 ** 16);
  const matrix = Int32Array.of(xToX, xToY, 0, yToX, yToY, 0, 0, 0, 2 ** 30);
  codecpar.addCodedSideData(AV_PKT_DATA_DISPLAYMATRIX, Buffer.from(matrix.buffer));
}

/** Zero where the file names none. */
function orientationIn(head: Buffer): number {
  const start = head.toString('latin1').search(EXIF_START);
  if (start < 0) return 0;
  const read = head.toString('latin1', start, start + 2) === 'II' ? 'readUIntLE' : 'readUIntBE';
  const word = (at: number, bytes: number): number =>
    start + at + bytes > head.length ? 0 : head[read](start + at, bytes);
  const table = word(4, 4);
  for (let entry = 0; entry < word(table, 2); entry++) {
    const at = table + 2 + entry * ENTRY_BYTES;
    if (word(at, 2) === ORIENTATION_TAG) return word(at + 8, 2);
  }
  return 0;
}
