import { AVERROR_EAGAIN, AVERROR_EOF } from 'node-av/constants';
import { Codec, CodecContext, type Frame, type Packet } from 'node-av/lib';
import { mediaFailure } from './container.ts';
import { MICROSECOND, newFrame, setOptions } from './ffmpeg.ts';
import type { Reader } from './reader.ts';

/** Pixels in a frame below which handing it to another thread costs more than decoding it. */
const THREADED_AREA = 640 * 480;
const AUTOMATIC = 0;
/** Pixels in a frame from which the edges of its blocks are too fine to matter. */
const ROUGH_AREA = 1280 * 720;

export interface Decoding {
  /**
   * For a picture that is only read reduced. In a large one, frames that no other is predicted from are then left
   * without deblocking, so the error cannot spread. No frame is left out.
   */
  readonly rough?: boolean;
}

export function openDecoder(reader: Reader, index: number, { rough = false }: Decoding = {}): CodecContext {
  const { codecpar } = reader.stream(index);
  const codec = Codec.findDecoder(codecpar.codecId);
  const decoder = new CodecContext();
  decoder.allocContext3(codec);
  decoder.parametersToContext(codecpar);
  decoder.pktTimebase = MICROSECOND;
  const area = codecpar.width * codecpar.height;
  decoder.threadCount = area >= THREADED_AREA ? AUTOMATIC : 1;
  if (rough && area >= ROUGH_AREA) setOptions(decoder, { skip_loop_filter: 'noref' });
  if (decoder.open2Sync(codec, null) >= 0) return decoder;
  decoder.freeContext();
  throw mediaFailure(reader.path, `has a ${codec?.name} stream that cannot be decoded`);
}

/** Each frame is lent until the next. What cannot be decoded is left out, and noted on the reader. */
export function* decode(reader: Reader, decoder: CodecContext, packets: Iterable<Packet>): Generator<Frame> {
  using frame = newFrame();
  let started = false;
  function* receive(packet: Packet | null): Generator<Frame> {
    let code = decoder.sendPacketSync(packet);
    // A recording that begins in the middle of a broadcast is not damaged.
    if (code < 0 && started) reader.damagedAt ??= reader.reached;
    while ((code = decoder.receiveFrameSync(frame)) >= 0) {
      if (started && frame.decodeErrorFlags !== 0) reader.damagedAt ??= reader.reached;
      started = true;
      yield frame;
    }
    if (started && code !== AVERROR_EAGAIN && code !== AVERROR_EOF) reader.damagedAt ??= reader.reached;
  }
  // An empty packet would tell the decoder that the stream has ended.
  for (const packet of packets) if (packet.size > 0) yield* receive(packet);
  yield* receive(null);
}
