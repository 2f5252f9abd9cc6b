import {
  AV_PKT_FLAG_CORRUPT,
  AVDISCARD_ALL,
  AVDISCARD_DEFAULT,
  AVERROR_EOF,
  AVSEEK_FLAG_BACKWARD,
} from 'node-av/constants';
import { avRescaleQ, type Packet, type Stream } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { Container, mediaFailure } from './container.ts';
import { known, MICROSECOND, newPacket } from './ffmpeg.ts';
import { LONGEST_GAP, SPLICED_FORMATS, Splices } from './splices.ts';
import { STILL_LENGTH } from './still.ts';

/** Read errors in a row after which the rest of the file is given up. */
const MOST_READ_ERRORS = 100;

/** Reads the packets of a file, with their times in microseconds on the recording's clock. */
export class Reader implements Disposable {
  readonly path: string;
  /** Replaced, with its streams, whenever reading goes back to the start. */
  container: Container;
  /** The end of the latest packet read, of any stream. */
  reached = 0;
  /** When the first damage was met. */
  damagedAt: number | null = null;
  /** A file that was joined from parts is longer or shorter than its timestamps say, and cannot be searched by them. */
  readonly joined: boolean;
  readonly #seekable: boolean;
  #untouched = true;

  constructor({ path, duration }: { readonly path: string; readonly duration?: number }) {
    this.path = path;
    this.container = new Container(path);
    const { name, format, bare, still, picture } = this.container;
    this.joined = SPLICED_FORMATS.has(name) && duration !== Number(format.duration);
    this.#seekable = !this.joined && !still && !(bare && picture);
  }

  stream(index: number): Stream {
    return this.container.format.streams[index];
  }

  /** The index in the file of the picture. */
  pictureIndex(): number {
    if (!this.container.picture) throw mediaFailure(this.path, 'has no picture');
    return this.container.picture.index;
  }

  /** The index in the file of a sound, counted among the sounds. */
  soundIndex(stream: number): number {
    const { sounds } = this.container;
    if (sounds[stream]) return sounds[stream].index;
    throw mediaFailure(this.path, sounds.length > 0 ? `has no sound stream ${stream + 1}` : 'has no sound');
  }

  /** One stream's packets from a key packet no later than `time`, or else from the start. Each is lent until the next. */
  *packets(index: number, time: number = 0): Generator<Packet> {
    // Many formats land after the time asked for, or between key frames, so ask for ever earlier times.
    for (let lead = 0; lead < time; lead = lead * 3 + MICROS_PER_SECOND / 2) {
      const sought = this.#seek(index, time - lead);
      let found = false;
      for (const packet of this.#read(index)) {
        if (!found) {
          const begin = known(packet.pts);
          if (begin === null || (!sought && begin < time - lead)) continue;
          if (begin > time) break;
          found = packet.isKeyframe;
        }
        if (found) yield packet;
      }
      if (found) return;
    }
    this.#rewind();
    yield* this.#read(index);
  }

  /** The packets of the picture and of every sound, from the start. */
  allPackets(): Generator<Packet> {
    this.#rewind();
    return this.#read(null);
  }

  #seek(index: number, time: number): boolean {
    const { format, origin } = this.container;
    if (this.#seekable) {
      this.#untouched = false;
      this.#select(index);
      const timestamp = avRescaleQ(BigInt(Math.floor(time + origin)), MICROSECOND, this.stream(index).timeBase);
      if (format.seekFrameSync(index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0) return true;
    }
    this.#rewind();
    return false;
  }

  /** Seeking to zero would lose an encoder's lead-in, and in some formats the first frames. */
  #rewind(): void {
    if (this.#untouched) return;
    const fresh = new Container(this.path);
    this.container[Symbol.dispose]();
    this.container = fresh;
    this.#untouched = true;
  }

  /** Other streams are skipped unread, unless they are needed to place joins or to tell where the file ends. */
  #select(index: number | null): void {
    const { format, name, streams } = this.container;
    const alone = index !== null && !SPLICED_FORMATS.has(name) && known(this.stream(index).duration) !== null;
    const wanted = alone ? [index] : streams.map((stream) => stream.index);
    for (const stream of format.streams) {
      stream.discard = wanted.includes(stream.index) ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
  }

  *#read(index: number | null): Generator<Packet> {
    this.#untouched = false;
    this.#select(index);
    const { format, name, origin, streams, picture, still, timedInDecodeOrder } = this.container;
    const clocks = new Map(streams.map((stream) => [stream.index, { timeBase: stream.timeBase, next: 0n }]));
    const unordered = timedInDecodeOrder ? picture?.index : undefined;
    const splices = SPLICED_FORMATS.has(name) ? new Splices() : null;
    const statedEnd = known(format.duration) ?? Infinity;
    using packet = newPacket();
    for (let errors = 0; errors < MOST_READ_ERRORS; packet.unref()) {
      const code = format.readFrameSync(packet);
      if (code === AVERROR_EOF) return;
      errors = code < 0 ? errors + 1 : 0;
      if (code < 0) this.damagedAt ??= this.reached;
      const source = packet.streamIndex;
      const clock = clocks.get(source);
      if (code < 0 || !clock) continue;

      if (still) {
        // Cameras put previews and gain maps after the photograph.
        this.reached = STILL_LENGTH;
        yield Object.assign(packet, { pts: 0n, dts: 0n, duration: BigInt(STILL_LENGTH) });
        return;
      }
      if (source === unordered) {
        if (known(packet.dts) === null || this.container.bare) packet.dts = clock.next;
        packet.pts = packet.dts;
        clock.next = packet.dts + packet.duration;
      }
      packet.rescaleTs(clock.timeBase, MICROSECOND);
      const [pts, dts, duration] = [known(packet.pts), known(packet.dts), Number(packet.duration)];
      const stamp = dts ?? pts;
      if (stamp !== null) {
        const shift = (splices?.shift(source, stamp, duration) ?? 0) - origin;
        const begin = (pts ?? stamp) + shift;
        if (!splices && begin > Math.max(statedEnd, this.reached) + LONGEST_GAP) {
          this.damagedAt ??= this.reached;
          continue;
        }
        if (shift !== 0 && pts !== null) packet.pts = BigInt(pts + shift);
        if (shift !== 0 && dts !== null) packet.dts = BigInt(dts + shift);
        this.reached = Math.max(this.reached, begin + duration);
      }
      // FFmpeg takes the short last packet of a WAV that states no length for damage.
      if (packet.flags & AV_PKT_FLAG_CORRUPT && name !== 'wav') this.damagedAt ??= this.reached;
      if (index === null || source === index) yield packet;
    }
  }

  [Symbol.dispose](): void {
    this.container[Symbol.dispose]();
  }
}
