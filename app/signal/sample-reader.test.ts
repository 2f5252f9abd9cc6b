import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SampleReader } from './sample-reader.ts';

test('reads the same samples however the stream is chunked', async () => {
  const reads = fc.array(fc.tuple(fc.nat(30), fc.nat(40)));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(20)), reads, async (sizes, steps) => {
      let next = 0;
      const chunks = sizes.map((length) => Float32Array.from({ length }, () => ++next));
      const whole = chunks.flatMap((chunk) => [...chunk]);
      async function* stream() {
        yield* chunks;
      }
      const reader = new SampleReader(stream());
      let from = 0;
      for (const [advance, count] of steps) {
        from += advance;
        expect([...(await reader.read(from, count))]).toEqual(whole.slice(from, from + count));
      }
    }),
  );
});
