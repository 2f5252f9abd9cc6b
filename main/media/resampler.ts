import { AV_CHANNEL_ORDER_NATIVE, AV_SAMPLE_FMT_FLT, type AVSampleFormat } from 'node-av/constants';
import { avChannelLayoutDefault, avGcd, SoftwareResampleContext, type ChannelLayout, type Frame } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { check, newFrame } from './ffmpeg.ts';

export interface SoundShape {
  readonly sampleRate: number;
  /** How many channels to mix into, interleaved. */
  readonly channels: number;
  /** With one channel out: take this one in place of the mix. */
  readonly channel?: number | null;
}

/** Interleaved samples, the first of which is sample number `position` of the recording. */
export interface Block {
  readonly position: number;
  readonly samples: Float32Array;
}

/** Frames are gathered into blocks of about this many samples, which spreads the cost of crossing into JavaScript. */
const BLOCK_SAMPLES = 16_384;

/** Converts one unbroken run of frames. */
export class Resampler implements Disposable {
  readonly #context = new SoftwareResampleContext();
  readonly #output = newFrame();
  readonly #shape: SoundShape;
  readonly #layout: ChannelLayout;
  #waiting = 0;
  #position: number;

  constructor(first: Frame, begin: number, shape: SoundShape) {
    const { sampleRate, format, channelLayout, channels } = first;
    const named = channelLayout.order === AV_CHANNEL_ORDER_NATIVE;
    this.#shape = shape;
    this.#layout = named ? channelLayout : avChannelLayoutDefault(channels);
    this.#context.allocSetOpts2(
      avChannelLayoutDefault(shape.channels),
      AV_SAMPLE_FMT_FLT,
      shape.sampleRate,
      this.#layout,
      format as AVSampleFormat,
      sampleRate,
    );
    // FFmpeg's own mix favours the centre of surround sound, where speech is. It must not come out louder than 1.
    this.#context.setOption('rematrix_maxval', '1');
    const chosen = shape.channel ?? null;
    if (chosen !== null || !named || shape.channels === channels) {
      this.#context.setMatrix(plainMix(channels, shape.channels, chosen), channels);
    }
    check(this.#context.init(), 'convert the sound');

    // Starting where the two grids of samples meet gives the same samples wherever reading starts.
    const period = sampleRate / Number(avGcd(sampleRate, shape.sampleRate));
    const start = Math.round((begin * sampleRate) / MICROS_PER_SECOND);
    const periods = Math.floor(start / period);
    this.#context.injectSilence(start - periods * period);
    this.#position = Math.round((periods * period * shape.sampleRate) / sampleRate);
  }

  push(frame: Frame): Block | null {
    this.#waiting += frame.nbSamples;
    frame.channelLayout = this.#layout;
    if (this.#waiting >= BLOCK_SAMPLES) return this.#take(frame);
    check(this.#context.convertFrame(null, frame), 'convert the sound');
    return null;
  }

  finish(): Block {
    return this.#take(null);
  }

  #take(frame: Frame | null): Block {
    const output = this.#output;
    output.unref();
    output.format = AV_SAMPLE_FMT_FLT;
    output.sampleRate = this.#shape.sampleRate;
    output.channelLayout = avChannelLayoutDefault(this.#shape.channels);
    check(this.#context.convertFrame(output, frame), 'convert the sound');
    const bytes = output.nbSamples > 0 ? output.toBuffer() : new Uint8Array();
    const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / Float32Array.BYTES_PER_ELEMENT);
    const position = this.#position;
    this.#position += output.nbSamples;
    this.#waiting = 0;
    return { position, samples };
  }

  [Symbol.dispose](): void {
    this.#context.free();
    this.#output.free();
  }
}

/** A row of weights for each channel out: the chosen channel, or else the mean of those dealt to it in turn. */
function plainMix(inputs: number, outputs: number, chosen: number | null): number[] {
  return Array.from({ length: outputs }, (_, output) => {
    const taken = Array.from({ length: inputs }, (_, input) =>
      chosen === null ? input % outputs === output % inputs : input === Math.min(chosen, inputs - 1),
    );
    const count = taken.filter(Boolean).length;
    return taken.map((isTaken) => (isTaken ? 1 / count : 0));
  }).flat();
}
