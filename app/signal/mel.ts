import { RealFft } from './fft.ts';
import type { Rows } from './rows.ts';
import { hamming } from './windows.ts';

export const FRAMES_PER_SECOND = 100;
const FRAME_SECONDS = 0.025;
export const PRE_EMPHASIS = 0.97;
const LOWEST_HERTZ = 20;
/** Keeps the logarithm finite in digital silence: single precision's epsilon, on the scale of 16-bit samples. */
const ENERGY_FLOOR = 2 ** -23 / 32_768 ** 2;

interface Filter {
  readonly firstBin: number;
  readonly weights: Float32Array;
}

/** Log energies in mel bands, of 25 ms frames every 10 ms, by Kaldi's recipe, on which speaker models are trained. */
export class MelBank {
  readonly #hop: number;
  readonly #window: Float32Array;
  readonly #fft: RealFft;
  readonly #filters: readonly Filter[];
  readonly #frame: Float32Array;
  readonly #power: Float32Array;

  constructor(sampleRate: number, bands: number) {
    this.#hop = Math.round(sampleRate / FRAMES_PER_SECOND);
    this.#window = hamming(Math.round(sampleRate * FRAME_SECONDS));
    this.#fft = new RealFft(2 ** Math.ceil(Math.log2(this.#window.length)));
    this.#filters = triangularFilters(sampleRate, this.#fft, bands);
    this.#frame = new Float32Array(this.#fft.size);
    this.#power = new Float32Array(this.#fft.bins);
  }

  /** A row for each frame from `from` up to `to`. Frame n starts at n × 10 ms, or as late as a whole frame fits. */
  logEnergies(samples: Float32Array, from: number, to: number): Rows {
    const width = this.#filters.length;
    const data = new Float32Array((to - from) * width);
    const power = this.#power;
    const lastStart = Math.max(0, samples.length - this.#window.length);
    for (let frame = from, at = 0; frame < to; frame++) {
      this.#shapeFrame(samples, Math.min(frame * this.#hop, lastStart));
      this.#fft.power(this.#frame, power);
      for (const { firstBin, weights } of this.#filters) {
        let energy = 0;
        for (let index = 0; index < weights.length; index++) energy += weights[index] * power[firstBin + index];
        data[at++] = Math.log(Math.max(energy, ENERGY_FLOOR));
      }
    }
    return { data, width };
  }

  #shapeFrame(samples: Float32Array, start: number): void {
    const window = this.#window;
    const frame = this.#frame;
    const length = Math.min(window.length, samples.length);
    let offset = 0;
    for (let index = 0; index < length; index++) offset += samples[start + index];
    offset /= length;
    let previous = samples[start] - offset;
    for (let index = 0; index < length; index++) {
      const sample = samples[start + index] - offset;
      frame[index] = (sample - PRE_EMPHASIS * previous) * window[index];
      previous = sample;
    }
    frame.fill(0, length);
  }
}

/** For each band, what turns its energy into its share of the sound's mean square, undoing window and pre-emphasis. */
export function bandGains(sampleRate: number, bands: number): Float32Array {
  const window = hamming(Math.round(sampleRate * FRAME_SECONDS));
  const size = 2 ** Math.ceil(Math.log2(window.length));
  const scale = 2 / size / window.reduce((sum, weight) => sum + weight ** 2, 0);
  const lowest = toMel(LOWEST_HERTZ);
  return Float32Array.from({ length: bands }, (_, band) => {
    const hertz = 700 * Math.expm1((lowest + ((band + 1) * (toMel(sampleRate / 2) - lowest)) / (bands + 1)) / 1127);
    return scale / (1 + PRE_EMPHASIS ** 2 - 2 * PRE_EMPHASIS * Math.cos((2 * Math.PI * hertz) / sampleRate));
  });
}

function toMel(hertz: number): number {
  return 1127 * Math.log1p(hertz / 700);
}

function triangularFilters(sampleRate: number, fft: RealFft, bands: number): Filter[] {
  const lowest = toMel(LOWEST_HERTZ);
  const spacing = (toMel(sampleRate / 2) - lowest) / (bands + 1);
  const mels = Float64Array.from({ length: fft.bins }, (_, bin) => toMel((bin * sampleRate) / fft.size));
  return Array.from({ length: bands }, (_, band) => {
    const centre = lowest + (band + 1) * spacing;
    const weights = Float32Array.from(mels, (mel) => 1 - Math.abs(mel - centre) / spacing);
    return { firstBin: weights.findIndex((weight) => weight > 0), weights: weights.filter((weight) => weight > 0) };
  });
}
