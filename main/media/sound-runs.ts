import { AV_CODEC_ID_VORBIS } from 'node-av/constants';
import type { Frame } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { decode, openDecoder } from './decode.ts';
import { known } from './ffmpeg.ts';
import type { Reader } from './reader.ts';

/** Timestamps that differ from the count of samples by less than this, in microseconds, are only rounded. */
export const DRIFT = 10_000;
/** Some recorders stamp their frames this unevenly. A smaller difference is followed only if it lasts. */
const JITTER = 60_000;
const LASTING_FRAMES = 8;
/** After a seek, decoders need this long to settle, and MPEG program streams to give true times. */
const RUN_UP = MICROS_PER_SECOND;
/** The part of the run-up that is kept, to fill a resampler's filter. */
const FILTER_RUN_UP = 50_000;
/** Vorbis frames vary in length, by multiples of this many samples. */
const VORBIS_GRAIN = 64;

/** A frame of sound, with its time if it does not simply follow the one before. */
export type RunFrame = readonly [frame: Frame, begin: number | null];

/** Decodes a sound from just before `from`. A new run begins at each gap, overlap or change of format. */
export function* soundRuns(reader: Reader, index: number, from: number = 0): Generator<RunFrame> {
  const unround = from > RUN_UP ? unrounding(reader, index) : null;
  using decoder = openDecoder(reader, index);
  let runFormat = '';
  let next = 0;
  let driftingFrames = 0;
  for (const frame of decode(reader, decoder, reader.packets(index, from - RUN_UP))) {
    const begin = known(frame.pts) ?? next;
    const format = `${frame.sampleRate} ${frame.format} ${frame.channels}`;
    const drift = Math.abs(begin - next);
    driftingFrames = drift > DRIFT ? driftingFrames + 1 : 0;
    const starts = format !== runFormat || drift > JITTER || driftingFrames > LASTING_FRAMES;
    const runBegin = starts ? (unround?.(begin, frame) ?? begin) : null;
    next = (runBegin ?? next) + lengthOfFrame(frame);
    if (runFormat === '' && next < from - FILTER_RUN_UP) continue;
    if (starts) [runFormat, driftingFrames] = [format, 0];
    yield [frame, runBegin];
  }
}

function lengthOfFrame(frame: Frame): number {
  return (frame.nbSamples * MICROS_PER_SECOND) / frame.sampleRate;
}

const firstFrameEnds = new WeakMap<Reader, Map<number, number>>();

/**
 * Matroska and others round times to more than a sample. Frames lie a whole number of frame lengths from the end of
 * the first, which gives back the exact time that reading from the start would have counted.
 */
function unrounding(reader: Reader, index: number): ((time: number, frame: Frame) => number) | null {
  const { timeBase, codecpar } = reader.stream(index);
  if ((timeBase.den / timeBase.num) % codecpar.sampleRate === 0) return null;
  const tolerance = 2 * timeBase.toDouble() * MICROS_PER_SECOND;
  const grain = codecpar.codecId === AV_CODEC_ID_VORBIS ? VORBIS_GRAIN : null;
  const ends = firstFrameEnds.get(reader) ?? new Map<number, number>();
  firstFrameEnds.set(reader, ends);
  if (!ends.has(index)) {
    for (const [frame, begin] of soundRuns(reader, index).take(1)) {
      const first = Math.round((begin! * frame.sampleRate) / MICROS_PER_SECOND);
      ends.set(index, first + frame.nbSamples);
    }
  }
  return (time, { sampleRate, nbSamples }) => {
    const [anchor, step] = [ends.get(index) ?? 0, grain ?? nbSamples];
    const steps = Math.round(((time * sampleRate) / MICROS_PER_SECOND - anchor) / step);
    const exact = ((anchor + steps * step) * MICROS_PER_SECOND) / sampleRate;
    return Math.abs(exact - time) <= tolerance ? exact : time;
  };
}
