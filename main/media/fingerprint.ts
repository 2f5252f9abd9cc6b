import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

const SAMPLES = 32;
const SAMPLE_BYTES = 32 * 1024;

/** A digest of a file's size and of a megabyte taken evenly from its first byte to its last. */
export async function fingerprintOf(path: string): Promise<string> {
  await using file = await open(path);
  const { size } = await file.stat();
  const hash = createHash('sha256').update(`${size}\n`);
  const sample = Buffer.alloc(SAMPLE_BYTES);
  for (let index = 0; index < SAMPLES; index++) {
    const position = Math.floor((Math.max(0, size - SAMPLE_BYTES) * index) / (SAMPLES - 1));
    const { bytesRead } = await file.read(sample, 0, SAMPLE_BYTES, position);
    hash.update(sample.subarray(0, bytesRead));
  }
  return hash.digest('hex').slice(0, 32);
}
