/** The Fourier transform of real frames of one size, a power of two from 4 up. It allocates nothing after it is made. */
export class RealFft {
  readonly size: number;
  /** Values in a spectrum, from 0 Hz to half the sample rate. */
  readonly bins: number;
  readonly #cosines: Float64Array;
  readonly #sines: Float64Array;
  readonly #reversed: Uint32Array;
  readonly #real: Float64Array;
  readonly #imaginary: Float64Array;

  constructor(size: number) {
    if (size < 4 || !Number.isInteger(Math.log2(size))) throw new RangeError(`An FFT cannot have ${size} points.`);
    const half = size / 2;
    this.size = size;
    this.bins = half + 1;
    this.#cosines = Float64Array.from({ length: this.bins }, (_, bin) => Math.cos((Math.PI * bin) / half));
    this.#sines = Float64Array.from({ length: this.bins }, (_, bin) => -Math.sin((Math.PI * bin) / half));
    this.#reversed = new Uint32Array(half);
    for (let index = 1; index < half; index++) {
      this.#reversed[index] = (this.#reversed[index >> 1] >> 1) | (index & 1 ? half >> 1 : 0);
    }
    this.#real = new Float64Array(half);
    this.#imaginary = new Float64Array(half);
  }

  /** Writes the squared magnitude of each bin to `power`. `frame` holds `size` samples. */
  power(frame: Float32Array, power: Float32Array): void {
    const half = this.size / 2;
    const real = this.#real;
    const imaginary = this.#imaginary;
    // Even and odd samples ride one complex transform of half the size, and are told apart by symmetry.
    for (let index = 0; index < half; index++) {
      real[this.#reversed[index]] = frame[2 * index];
      imaginary[this.#reversed[index]] = frame[2 * index + 1];
    }
    this.#butterflies();
    for (let bin = 0; bin <= half; bin++) {
      const own = bin & (half - 1);
      const mirror = (half - bin) & (half - 1);
      const oddReal = imaginary[own] + imaginary[mirror];
      const oddImaginary = real[mirror] - real[own];
      const cosine = this.#cosines[bin];
      const sine = this.#sines[bin];
      const binReal = real[own] + real[mirror] + cosine * oddReal - sine * oddImaginary;
      const binImaginary = imaginary[own] - imaginary[mirror] + cosine * oddImaginary + sine * oddReal;
      power[bin] = (binReal * binReal + binImaginary * binImaginary) / 4;
    }
  }

  #butterflies(): void {
    const half = this.size / 2;
    const real = this.#real;
    const imaginary = this.#imaginary;
    for (let reach = 1, stride = half; reach < half; reach *= 2, stride >>= 1) {
      for (let offset = 0; offset < reach; offset++) {
        const cosine = this.#cosines[offset * stride];
        const sine = this.#sines[offset * stride];
        for (let low = offset; low < half; low += 2 * reach) {
          const high = low + reach;
          const turnedReal = cosine * real[high] - sine * imaginary[high];
          const turnedImaginary = cosine * imaginary[high] + sine * real[high];
          real[high] = real[low] - turnedReal;
          imaginary[high] = imaginary[low] - turnedImaginary;
          real[low] += turnedReal;
          imaginary[low] += turnedImaginary;
        }
      }
    }
  }
}
