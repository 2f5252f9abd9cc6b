import { FRAMES_PER_SECOND, MelBank } from '../../signal/mel.ts';
import { mfcc } from '../../signal/mfcc.ts';
import { pitch } from '../../signal/periodicity.ts';
import { rowCount, sideBySide, sliceRows, joinRows, type Rows } from '../../signal/rows.ts';
import { SampleReader } from '../../signal/sample-reader.ts';
import { SHAPE_COLUMNS, spectralShape } from '../../signal/spectral-shape.ts';
import { SAMPLE_RATE, type Sound } from '../inputs.ts';

const HOP = SAMPLE_RATE / FRAMES_PER_SECOND;
const MEL_BANDS = 40;
const CEPSTRA = 12;
/** Mel bands that are pooled into each broad band. */
const POOLED = 4;
/** Frames worked out at a time, and those after them that their windows reach into. */
const BLOCK = 500;
const REACH = 4;

/** Where some things lie in a frame's row. The level alone depends on the gain. */
export const COLUMNS = { octaves: 0, periodicity: 1, level: 2 };
export const FRAME_WIDTH = 2 + SHAPE_COLUMNS.length + CEPSTRA + MEL_BANDS / POOLED;

/** Reads a sound's frames going forward. It works out only the blocks that are asked for, and holds only the latest. */
export class FrameReader {
  readonly #samples: SampleReader;
  readonly #bank = new MelBank(SAMPLE_RATE, MEL_BANDS);
  readonly #blocks = new Map<number, Rows>();

  constructor(sound: Sound) {
    this.#samples = new SampleReader(sound.samples());
  }

  /** Fewer where the sound ends. `from` never goes back. */
  async read(from: number, to: number): Promise<Rows> {
    const parts: Rows[] = [];
    for (const start of this.#blocks.keys()) if (start + BLOCK <= from) this.#blocks.delete(start);
    for (let start = from - (from % BLOCK); parts.length === 0 || start < to; start += BLOCK) {
      if (!this.#blocks.has(start)) {
        this.#blocks.set(start, this.#describe(await this.#samples.read(start * HOP, (BLOCK + REACH) * HOP)));
      }
      parts.push(sliceRows(this.#blocks.get(start)!, Math.max(0, from - start), to - start));
    }
    return parts.length > 1 ? joinRows(parts) : parts[0];
  }

  close(): Promise<void> {
    return this.#samples.close();
  }

  #describe(samples: Float32Array): Rows {
    const count = Math.min(BLOCK, Math.floor(samples.length / HOP));
    const logEnergies = this.#bank.logEnergies(samples, 0, count);
    const { hertz, periodicity } = pitch(samples, SAMPLE_RATE, HOP);
    const shape = spectralShape(logEnergies);
    return sideBySide([
      { data: hertz.subarray(0, count).map(Math.log2), width: 1 },
      { data: periodicity.subarray(0, count), width: 1 },
      shape,
      mfcc(logEnergies, CEPSTRA),
      bandShares(logEnergies, shape),
    ]);
  }
}

/** The log of each broad band's share of the frame's energy. */
function bandShares(logEnergies: Rows, shape: Rows): Rows {
  const width = MEL_BANDS / POOLED;
  const data = new Float32Array(rowCount(logEnergies) * width);
  for (let at = 0; at < data.length; at++) {
    let energy = 0;
    for (let band = at * POOLED; band < (at + 1) * POOLED; band++) energy += Math.exp(logEnergies.data[band]);
    data[at] = Math.log(energy) - shape.data[Math.floor(at / width) * shape.width];
  }
  return { data, width };
}
