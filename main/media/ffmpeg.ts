import { AV_LOG_QUIET, AV_NOPTS_VALUE } from 'node-av/constants';
import { FFmpegError, Frame, Log, Packet, Rational, type CodecContext, type FormatContext } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';

Log.setLevel(AV_LOG_QUIET);

/** The time base of every packet and frame once it is read. */
export const MICROSECOND = new Rational(1, MICROS_PER_SECOND);

export function check(code: number, operation: string): void {
  if (code < 0) throw new Error(`FFmpeg could not ${operation}: ${FFmpegError.strerror(code)}`);
}

/** As the ffmpeg command takes them. */
export type Options = Readonly<Record<string, string | number>>;

/** One by one, because node-av frees a Dictionary twice once a codec has been opened with it. */
export function setOptions(context: CodecContext | FormatContext, options: Options): void {
  for (const [name, value] of Object.entries(options)) check(context.setOption(name, String(value)), `set ${name}`);
}

export function newFrame(): Frame {
  const frame = new Frame();
  frame.alloc();
  return frame;
}

export function newPacket(): Packet {
  const packet = new Packet();
  packet.alloc();
  return packet;
}

/** A timestamp as a number, or null where the file gives none. */
export function known(timestamp: bigint): number | null {
  return timestamp === AV_NOPTS_VALUE ? null : Number(timestamp);
}
