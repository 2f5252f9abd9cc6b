import { basename } from 'node:path';
import { MICROS_PER_SECOND, toSeconds } from '#app/annotation/time.ts';
import { parseTime } from '#app/annotation/timecode.ts';
import { endsAbruptly } from './ending.ts';
import { known } from './ffmpeg.ts';
import type { Reader } from './reader.ts';

export type Warn = (sentence: string) => void;

/** Headers round their lengths by up to this much. */
const SLACK = MICROS_PER_SECOND / 2;

/** Says what was wrong, if anything, once a stream has been decoded up to `end` and no more will come. */
export function reportDamage(reader: Reader, index: number, end: number, duration: number, warn?: Warn): void {
  const name = basename(reader.path);
  const part = index === reader.container.picture?.index ? 'picture' : 'sound';
  const { damagedAt, reached } = reader;
  const isCutOff = reached < statedEnd(reader, index, duration) - SLACK || endsAbruptly(reader.container);
  if (isCutOff || (damagedAt !== null && damagedAt > end - SLACK)) {
    warn?.(`${name} is cut off or damaged: its ${part} stops at ${clockTime(end)}.`);
  } else if (damagedAt !== null) {
    warn?.(`${name} is damaged at ${clockTime(damagedAt)}: its ${part} was read as far as ${clockTime(end)}.`);
  }
}

/** How far the file says that a stream goes. Where it gives only the recording's length, some stream must reach that. */
function statedEnd(reader: Reader, index: number, duration: number): number {
  const { name, picture } = reader.container;
  const stream = reader.stream(index);
  const tick = stream.timeBase.toDouble() * MICROS_PER_SECOND;
  // FFmpeg shortens the length of an AVI to suit the size of the file, but leaves its count of frames.
  if (name === 'avi' && index === picture?.index) return Number(stream.nbFrames) * tick;
  // Matroska's own length takes in its subtitles, which may outlast sound and picture.
  const tagged = name === 'matroska' ? parseTime(stream.metadata?.get('DURATION') ?? '') : null;
  return Math.min(duration, tagged ?? (known(stream.duration) ?? Infinity) * tick);
}

function clockTime(time: number): string {
  const seconds = Math.max(0, Math.round(toSeconds(time)));
  const pad = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}:${pad(seconds)}`;
}
