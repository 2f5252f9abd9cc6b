import type { Rows } from './rows.ts';

/** Steps of an envelope in a second. */
export const ENVELOPE_RATE = 100;

/** Gathers the amplitude of one band of a stream of samples. Step n covers the 10 ms from n × 10 ms. */
export class Envelope {
  readonly #hop: number;
  /** Of a second-order band-pass filter, and its two delays. */
  readonly #feedback: readonly [number, number];
  readonly #gain: number;
  readonly #delays = new Float64Array(2);
  readonly #steps: number[] = [];
  #energy = 0;
  #filled = 0;

  /** The band's edges are in hertz. */
  constructor(sampleRate: number, low: number, high: number) {
    this.#hop = Math.round(sampleRate / ENVELOPE_RATE);
    const centre = Math.sqrt(low * high);
    const angle = (2 * Math.PI * centre) / sampleRate;
    const damping = (Math.sin(angle) * (high - low)) / (2 * centre);
    this.#feedback = [(2 * Math.cos(angle)) / (1 + damping), (damping - 1) / (1 + damping)];
    this.#gain = damping / (1 + damping);
  }

  /** One column of root-mean-square amplitudes. */
  get steps(): Rows {
    return { data: Float32Array.from(this.#steps), width: 1 };
  }

  hear(samples: Float32Array): void {
    const [first, second] = this.#feedback;
    let [last, older] = this.#delays;
    let [energy, filled] = [this.#energy, this.#filled];
    for (let at = 0; at < samples.length; at++) {
      const next = samples[at] + first * last + second * older;
      energy += (next - older) ** 2;
      older = last;
      last = next;
      if (++filled < this.#hop) continue;
      this.#steps.push(this.#gain * Math.sqrt(energy / filled));
      energy = filled = 0;
      // A filter left to ring in digital silence would sink into denormal numbers, which are slow.
      if (Math.abs(last) < 1e-20) last = older = 0;
    }
    this.#delays.set([last, older]);
    [this.#energy, this.#filled] = [energy, filled];
  }
}
