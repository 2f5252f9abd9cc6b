import { AVFMT_GLOBALHEADER } from 'node-av/constants';
import { Dictionary, FormatContext, type Frame, type Packet, type Rational, type Stream } from 'node-av/lib';
import { Encoder, type Encoding } from './encoder.ts';
import { check, MICROSECOND, setOptions, type Options } from './ffmpeg.ts';

/** A stream of the file that is being written, and its way in. */
export interface Outlet<Item> {
  readonly stream: Stream;
  write(item: Item): void;
}

export interface EncodedOutlet extends Outlet<Frame> {
  readonly encoder: Encoder;
}

/** Writes a media file: add its streams, start, write to them in rough order of time, and finish. */
export class Writer implements Disposable {
  readonly #format = new FormatContext();
  readonly #resources = new DisposableStack();
  readonly #flushes: (() => void)[] = [];

  /** Without a `format`, the extension decides. */
  constructor(path: string, format: string | null = null) {
    check(this.#format.allocOutputContext2(null, format, `file:${path}`), 'start a file');
    this.#resources.defer(() => this.#format.freeContext());
  }

  /** For a reader's packets, as they are. */
  addCopy(source: Stream, timeBase: Rational): Outlet<Packet> {
    const stream = this.#format.newStream();
    check(source.codecpar.copy(stream.codecpar), 'copy a stream');
    stream.codecpar.codecTag = 0;
    stream.sampleAspectRatio = source.sampleAspectRatio;
    stream.timeBase = timeBase;
    return { stream, write: (packet) => this.#write(packet, MICROSECOND, stream) };
  }

  /** For frames, timed in the encoder's time base. */
  addEncoded(encoding: Encoding): EncodedOutlet {
    const globalHeader = (this.#format.oformat!.flags & AVFMT_GLOBALHEADER) !== 0;
    const encoder = this.#resources.use(new Encoder(encoding, globalHeader));
    const { timeBase, sampleAspectRatio } = encoder.context;
    const stream = Object.assign(this.#format.newStream(), { timeBase, sampleAspectRatio });
    check(stream.codecpar.fromContext(encoder.context), 'add a stream');
    const write = (frame: Frame | null): void => {
      for (const packet of encoder.encode(frame)) this.#write(packet, timeBase, stream);
    };
    this.#flushes.push(() => write(null));
    return { stream, encoder, write };
  }

  /** Metadata of the whole file, by FFmpeg's names. Before `start`. */
  tag(tags: Readonly<Record<string, string>>): void {
    using dictionary = Dictionary.fromObject(tags);
    this.#format.metadata = dictionary;
  }

  start(options: Options = {}): void {
    check(this.#format.openOutputSync(), 'create a file');
    this.#resources.defer(() => this.#format.closeOutputSync());
    setOptions(this.#format, options);
    check(this.#format.writeHeaderSync(null), 'write');
  }

  finish(): void {
    for (const flush of this.#flushes) flush();
    check(this.#format.writeTrailerSync(), 'write');
  }

  #write(packet: Packet, timeBase: Rational, stream: Stream): void {
    packet.rescaleTs(timeBase, stream.timeBase);
    packet.streamIndex = stream.index;
    check(this.#format.interleavedWriteFrameSync(packet), 'write');
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}
