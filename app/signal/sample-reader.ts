/** Reads stretches of a stream of samples, going forward, and holds only the chunks that the latest stretch needs. */
export class SampleReader {
  readonly #source: AsyncIterator<Float32Array>;
  readonly #chunks: Float32Array[] = [];
  /** Where the held chunks begin and end in the stream. */
  #begin = 0;
  #end = 0;

  constructor(chunks: AsyncIterable<Float32Array>) {
    this.#source = chunks[Symbol.asyncIterator]();
  }

  /** A copy of `count` samples, or fewer where the stream ends. `from` never goes back. */
  async read(from: number, count: number): Promise<Float32Array> {
    while (this.#end < from + count) {
      const { done, value } = await this.#source.next();
      if (done) break;
      this.#chunks.push(value);
      this.#end += value.length;
      this.#dropBefore(from);
    }
    this.#dropBefore(from);
    const samples = new Float32Array(Math.max(0, Math.min(count, this.#end - from)));
    let at = this.#begin - from;
    for (const chunk of this.#chunks) {
      if (at < samples.length) samples.set(chunk.subarray(Math.max(0, -at), samples.length - at), Math.max(0, at));
      at += chunk.length;
    }
    return samples;
  }

  #dropBefore(from: number): void {
    while (this.#chunks.length > 0 && this.#begin + this.#chunks[0].length <= from) {
      this.#begin += this.#chunks.shift()!.length;
    }
  }

  /** Lets the source free its decoder, if it has not run to its end. */
  async close(): Promise<void> {
    await this.#source.return?.();
  }
}
