import type { Box } from '#app/annotation/box.ts';
import type { Exports, Row, TimedBox } from './exports.ts';
import { ffmpeg, words } from './make.ts';

/** One frame of the sample, in seconds. */
export const FRAME = 0.04;
const RATE = 8000;
/** A clip's first second is looked for this many samples either side of its place. */
const REACH = RATE / 4;

/** The greatest difference of a begin or end in these tracks, in seconds. Infinite unless the labels are the same. */
export function worstBoundary(clean: readonly Row[], copy: readonly Row[], tracks: readonly string[]): number {
  const [wanted, found] = [clean, copy].map((rows) =>
    rows
      .filter(({ track }) => tracks.includes(track))
      .toSorted((first, second) => `${first.track} ${first.label}`.localeCompare(`${second.track} ${second.label}`)),
  );
  if (wanted.length !== found.length || wanted.some(({ label }, n) => label !== found[n].label)) return Infinity;
  return Math.max(...wanted.flatMap(({ begin, end }, n) => [begin - found[n].begin, end - found[n].end]).map(Math.abs));
}

function overlap(first: Box, second: Box): number {
  const across = Math.min(first.x + first.width, second.x + second.width) - Math.max(first.x, second.x);
  const down = Math.min(first.y + first.height, second.y + second.height) - Math.max(first.y, second.y);
  const shared = Math.max(0, across) * Math.max(0, down);
  return shared / (first.width * first.height + second.width * second.height - shared);
}

/** The least intersection over union of any box with its best match among the clean copy's, within a frame. */
export function worstOverlap(clean: readonly TimedBox[], boxes: readonly TimedBox[]): number {
  if (boxes.length === 0) return 0;
  const near = ({ time }: TimedBox): TimedBox[] => clean.filter((each) => Math.abs(each.time - time) <= FRAME);
  return Math.min(...boxes.map((box) => Math.max(0, ...near(box).map((each) => overlap(box, each)))));
}

export function samplesOf(path: string): Float32Array {
  return new Float32Array(new Uint8Array(ffmpeg(['-i', path, ...words(`-vn -ac 1 -ar ${RATE} -f f32le -`)])).buffer);
}

/** How far the sound of the first and the last clip lies from where the manifest puts it in the master, in seconds. */
export function worstClipLag(master: Float32Array, clips: Exports['clips']): number {
  const lags = [clips[0], clips.at(-1)!].map(({ begin, path }) => {
    const [clip, start] = [samplesOf(path).subarray(0, RATE), Math.round(begin * RATE)];
    const likeness = Array.from({ length: 2 * REACH + 1 }, (_, step) =>
      clip.reduce((sum, sample, n) => sum + sample * (master[start + step - REACH + n] ?? 0), 0),
    );
    return Math.abs(likeness.indexOf(Math.max(...likeness)) - REACH) / RATE;
  });
  return Math.max(...lags);
}
