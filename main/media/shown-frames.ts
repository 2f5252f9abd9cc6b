import type { Frame, Packet } from 'node-av/lib';
import { span, type Span } from '#app/annotation/time.ts';
import { decode, openDecoder, type Decoding } from './decode.ts';
import { known, newFrame } from './ffmpeg.ts';
import type { Reader } from './reader.ts';

export interface ShownFrame extends Span {
  /** Lent until the next frame is asked for. */
  readonly pixels: Frame;
}

/** For the last frame of a file that gives it no length, in microseconds. */
const USUAL_FRAME_LENGTH = 40_000;
/** In a file timed in decode order, a key frame may be shown this much later than its packet says. */
const REORDERING = 500_000;
/** A time that went to the wrong frame is out by no more than the frames between two that others are predicted from. */
const LARGEST_SLIP = 3;
/** It stays out until the next time in the stream, which in a still picture can be this many microseconds away. */
const LONGEST_SLIP = 2_000_000;

/** The frames in order of presentation, each lasting until the next, from one that begins no later than `from`. */
export function* shownFrames(reader: Reader, from: number = 0, decoding?: Decoding): Generator<ShownFrame> {
  using held = newFrame();
  let begin: number | null = null;
  let length = USUAL_FRAME_LENGTH;
  const stamped = stampedFrames(reader, from, decoding);
  for (const [frame, stamp] of reader.container.looselyTimed ? steadied(stamped) : stamped) {
    const time: number = Math.max(0, stamp ?? (begin === null ? 0 : begin + length));
    if (begin !== null && time < begin) continue;
    if (begin !== null && time > begin) yield { ...span(begin, time), pixels: held };
    length = Number(frame.duration) || time - (begin ?? time) || length;
    begin = time;
    held.unref();
    held.ref(frame);
  }
  if (begin !== null) yield { ...span(begin, begin + length), pixels: held };
}

/** Counts on through times that are a few whole frames out, unless they stay out, as after frames that were lost. */
function* steadied(frames: Iterable<[Frame, number | null]>): Generator<[Frame, number | null]> {
  let due: number | null = null;
  let [overruled, area] = [0, 0];
  for (const [frame, stamp] of frames) {
    const length = Number(frame.duration);
    // The decoder really does lose a frame where the size changes.
    if (area !== (area = frame.width * frame.height)) due = null;
    const framesOut: number = due === null || stamp === null ? 0 : Math.abs(stamp - due) / length;
    const whole = Math.round(framesOut);
    const isSlip: boolean =
      Math.abs(framesOut - whole) < 0.01 && whole >= 1 && whole <= LARGEST_SLIP && overruled < LONGEST_SLIP;
    overruled = isSlip ? overruled + length : 0;
    const time: number | null = isSlip ? due : (stamp ?? due);
    due = time === null ? null : time + length;
    yield [frame, time];
  }
}

function* stampedFrames(reader: Reader, from: number, decoding?: Decoding): Generator<[Frame, number | null]> {
  const index = reader.pictureIndex();
  using decoder = openDecoder(reader, index, decoding);
  if (!reader.container.timedInDecodeOrder) {
    for (const frame of decode(reader, decoder, reader.packets(index, from))) {
      yield [frame, known(frame.pts) ?? known(frame.bestEffortTimestamp)];
    }
    return;
  }

  // The nth frame shown takes the time of the nth packet. FFmpeg's own guess is late by the decoder's delay.
  const times: number[] = [];
  function* noted(packets: Iterable<Packet>): Generator<Packet> {
    for (const packet of packets) {
      times.push(Number(packet.dts));
      yield packet;
    }
  }
  const lead = reader.stream(index).codecpar.videoDelay > 0 ? REORDERING : 0;
  for (const frame of decode(reader, decoder, noted(reader.packets(index, from - lead)))) {
    // Packets that are older than the decoder's delay gave no frame.
    const releasedBy = times.indexOf(Number(frame.pktDts));
    times.splice(0, releasedBy - decoder.hasBFrames);
    yield [frame, times.shift() ?? null];
  }
}
