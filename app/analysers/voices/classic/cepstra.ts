import { levels } from '../../../signal/levels.ts';
import { MelBank } from '../../../signal/mel.ts';
import { mfcc } from '../../../signal/mfcc.ts';
import { periodicity } from '../../../signal/periodicity.ts';
import { joinRows, type Rows } from '../../../signal/rows.ts';
import type { SampleReader } from '../../../signal/sample-reader.ts';
import { SAMPLE_RATE } from '../../inputs.ts';
import { HOP, totalFrames, type Run } from '../runs.ts';

/** More coefficients than is usual for words, since the finer ones carry the voice. */
const BANDS = 40;
const COEFFICIENTS = 19;
/** Frames read at a time, and how many more the last of them reaches into. */
const BLOCK = 1000;
const REACH = 3;
/** Steps to a unit of a coefficient, which is kept in a byte: well below any coefficient's spread within one voice. */
const STEPS = 3;

/** All that the classic engine keeps of a recording: about 10 MB an hour. */
export interface Cepstra {
  /** Each frame's level in decibels. */
  readonly loudness: Float32Array;
  /** Each frame's likeness to a vowel, from 0 to 1. */
  readonly voicing: Float32Array;
  /** The MFCCs of the runs' frames, end to end. */
  rows(runs: readonly Run[]): Rows;
}

export async function readCepstra(reader: SampleReader, reached: (frame: number) => void): Promise<Cepstra> {
  const bank = new MelBank(SAMPLE_RATE, BANDS);
  const blocks: Int8Array[] = [];
  const loudness: Rows[] = [];
  const voicing: Rows[] = [];
  let length = 0;
  while (length === blocks.length * BLOCK) {
    const samples = await reader.read(length * HOP, (BLOCK + REACH) * HOP);
    const frames = Math.min(BLOCK, Math.floor(samples.length / HOP));
    const { data } = mfcc(bank.logEnergies(samples, 0, frames), COEFFICIENTS);
    blocks.push(new Int8Array(data.map((value) => Math.max(-127, Math.min(127, Math.round(value * STEPS))))));
    loudness.push({ data: levels(samples, HOP).subarray(0, frames), width: 1 });
    voicing.push({ data: periodicity(samples, SAMPLE_RATE, HOP).subarray(0, frames), width: 1 });
    reached((length += frames));
  }
  return { loudness: joinRows(loudness).data, voicing: joinRows(voicing).data, rows: (runs) => unpack(blocks, runs) };
}

function unpack(blocks: readonly Int8Array[], runs: readonly Run[]): Rows {
  const data = new Float32Array(totalFrames(runs) * COEFFICIENTS);
  let filled = 0;
  for (const { from, to } of runs) {
    for (let frame = from; frame < to; frame++) {
      const block = blocks[Math.floor(frame / BLOCK)];
      const start = (frame % BLOCK) * COEFFICIENTS;
      for (let at = start; at < start + COEFFICIENTS; at++) data[filled++] = block[at] / STEPS;
    }
  }
  return { data, width: COEFFICIENTS };
}
